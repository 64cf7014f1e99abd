import LaminaModel

extension Function {
    /// The function's documentation: an example call and a summary of the result.
    package var help: (call: String, summary: String) {
        switch self {
        case .min: ("min(a, b, …)", "The least of some numbers, or of a list.")
        case .max: ("max(a, b, …)", "The greatest of some numbers, or of a list.")
        case .clamp: ("clamp(x, least, most)", "`x`, limited to the range between the other two arguments.")
        case .abs: ("abs(x)", "`x` without its sign.")
        case .floor: ("floor(x)", "`x`, rounded down.")
        case .ceil: ("ceil(x)", "`x`, rounded up.")
        case .round: ("round(x)", "The nearest whole number.")
        case .sqrt: ("sqrt(x)", "The square root.")
        case .pow: ("pow(x, power)", "`x` to that power.")
        case .mod: ("mod(x, divisor)", "The remainder, with the divisor's sign.")
        case .sin: ("sin(degrees)", "The sine.")
        case .cos: ("cos(degrees)", "The cosine.")
        case .atan2: ("atan2(y, x)", "The direction of a point, in degrees clockwise from the right, from -180 to 180.")
        case .mix: ("mix(a, b, share)", "Interpolates between two numbers or colours by a fraction.")
        case .remap:
            (
                "remap(x, [0, 100], [a, b])",
                "Maps `x` linearly between those points, clamped at both ends. The results may be colours."
            )
        case .ease: ("ease(t, 'easeOut')", "A curve, by name or as `[x1, y1, x2, y2]`, with `t` held from 0 to 1.")
        case .random: ("random(a, …)", "From 0 to below 1. The same values always give the same number.")
        case .noise: ("noise(x, y, z)", "From -1 to 1, smooth in one to three numbers. It changes about once a unit.")
        case .hsl:
            (
                "hsl(hue, saturation, lightness, alpha)",
                "A colour from degrees and fractions. The alpha may be left out."
            )
        case .oklch:
            ("oklch(lightness, chroma, hue, alpha)", "A colour as in CSS, clipped to sRGB. The alpha may be left out.")
        case .lightness: ("lightness(colour)", "The colour's lightness in OKLCH, from 0 to 1.")
        case .chroma: ("chroma(colour)", "The colour's chroma in OKLCH, from 0 for grey to about 0.32.")
        case .hue: ("hue(colour)", "The colour's hue in OKLCH, in degrees.")
        case .rgb: ("rgb(red, green, blue, alpha)", "A colour, from 0 to 255. The alpha, from 0 to 1, may be left out.")
        case .alpha: ("alpha(colour, alpha)", "The colour with that alpha.")
        case .lighten: ("lighten(colour, amount)", "The colour with that much added to red, green and blue.")
        case .darken: ("darken(colour, share)", "The colour with its brightness reduced by that fraction.")
        case .format:
            ("format(x, decimals, separator)", "A number as text. The separator, if given, goes between thousands.")
        case .count: ("count(list)", "How many items a list has, or how many characters a text.")
        case .sum: ("sum(list)", "The sum of a list of numbers.")
        case .contains: ("contains(text, part)", "Whether a text holds that part, or a list that item.")
        case .lower: ("lower(text)", "The text in small letters.")
        case .upper: ("upper(text)", "The text in capitals.")
        case .plot:
            ("plot(list, foot, top, width, height)", "Path data for a smooth line through evenly spaced values.")
        }
    }
}
