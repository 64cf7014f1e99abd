# Tokens in three levels: raw values, a base that picks among them for light and dark, and names by use.
tokens:
  raw:
    iris: {100: "#ecebff", 400: "#8f88ff", 600: "#5145e5", 900: "#25214f"}
    slate: {0: "#ffffff", 50: "#f5f6fa", 400: "#9498ab", 500: "#686d82", 800: "#1d1f2b", 950: "#0e0f16"}
    coral: "#ff6b6b"
    amber: "#ffb020"
    mint: "#22c997"

  base:
    brand: {light: raw.iris.600, dark: raw.iris.400}
    brandSoft: {light: raw.iris.100, dark: raw.iris.900}
    ground: {light: raw.slate.50, dark: raw.slate.950}
    raised: {light: raw.slate.0, dark: raw.slate.800}
    ink: {light: raw.slate.950, dark: raw.slate.50}
    inkSoft: {light: raw.slate.500, dark: raw.slate.400}

  color:
    page: base.ground
    card: base.raised
    text: base.ink
    hint: base.inkSoft
    action: base.brand
    actionSoft: base.brandSoft
    onAction: base.raised
    danger: raw.coral
    warning: raw.amber
    success: raw.mint

  type:
    display: {size: 32, weight: 800, letterSpacing: -0.9}
    title: {size: 22, weight: 700, letterSpacing: -0.4}
    headline: {size: 17, weight: 600, letterSpacing: -0.2}
    body: {size: 15, weight: 400}
    caption: {size: 11, weight: 600, letterSpacing: 0.6}

  control:
    small: {height: 32, icon: 18, font: {size: 13, weight: 600}}
    medium: {height: 42, icon: 24, font: {size: 15, weight: 600}}
    large: {height: 52, icon: 30, font: {size: 17, weight: 600}}

  motion:
    quick: {duration: 0.12s, curve: easeOut}
