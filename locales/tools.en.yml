en:
  picture:
    alt: "A picture made by AI"
    open: "Open the picture"
