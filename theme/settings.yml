server_url:
  type: string
  default: ""

# Discourse adds the icon of any setting whose name ends in _icon to its sprite.
button_icon:
  type: string
  default: robot

button_label:
  type: string
  default: ""

button_corner:
  type: enum
  default: end
  choices:
    - start
    - end

button_hidden_on:
  type: list
  list_type: simple
  default: /admin|/review|/wizard

post_menu_button:
  type: bool
  default: true
