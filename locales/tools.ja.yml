ja:
  picture:
    alt: "AI が生成した画像"
    open: "画像を開く"
