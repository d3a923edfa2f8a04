zh_CN:
  picture:
    alt: "AI 生成的图片"
    open: "打开图片"
