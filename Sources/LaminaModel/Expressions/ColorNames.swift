import LaminaGraphics

/// Parses colours that are written by name or in hex, in any letter case.
package enum ColorNames {
    private static let css: String = """
        aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc bisque=ffe4c4
        black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a burlywood=deb887
        cadetblue=5f9ea0 chartreuse=7fff00 chocolate=d2691e coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc
        crimson=dc143c cyan=00ffff darkblue=00008b darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9
        darkgreen=006400 darkgrey=a9a9a9 darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00
        darkorchid=9932cc darkred=8b0000 darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b
        darkslategray=2f4f4f darkslategrey=2f4f4f darkturquoise=00ced1 darkviolet=9400d3 deeppink=ff1493
        deepskyblue=00bfff dimgray=696969 dimgrey=696969 dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0
        forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520
        gray=808080 green=008000 greenyellow=adff2f grey=808080 honeydew=f0fff0 hotpink=ff69b4 indianred=cd5c5c
        indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa lavenderblush=fff0f5 lawngreen=7cfc00
        lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff lightgoldenrodyellow=fafad2
        lightgray=d3d3d3 lightgreen=90ee90 lightgrey=d3d3d3 lightpink=ffb6c1 lightsalmon=ffa07a lightseagreen=20b2aa
        lightskyblue=87cefa lightslategray=778899 lightslategrey=778899 lightsteelblue=b0c4de lightyellow=ffffe0
        lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000 mediumaquamarine=66cdaa
        mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db mediumseagreen=3cb371 mediumslateblue=7b68ee
        mediumspringgreen=00fa9a mediumturquoise=48d1cc mediumvioletred=c71585 midnightblue=191970 mintcream=f5fffa
        mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead navy=000080 oldlace=fdf5e6 olive=808000 olivedrab=6b8e23
        orange=ffa500 orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee
        palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd
        powderblue=b0e0e6 purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1
        saddlebrown=8b4513 salmon=fa8072 sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d
        silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd slategray=708090 slategrey=708090 snow=fffafa
        springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080 thistle=d8bfd8 tomato=ff6347 turquoise=40e0d0
        violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5 yellow=ffff00 yellowgreen=9acd32
        clear=00000000 transparent=00000000
        """

    /// The system colours of iOS. Each row has the name, the light value and the dark value.
    private static let system: String = """
        systemBlue=007AFF=0A84FF systemGreen=34C759=30D158 systemIndigo=5856D6=5E5CE6 systemOrange=FF9500=FF9F0A
        systemPink=FF2D55=FF375F systemPurple=AF52DE=BF5AF2 systemRed=FF3B30=FF453A systemTeal=5AC8FA=64D2FF
        systemYellow=FFCC00=FFD60A systemGray=8E8E93=8E8E93 systemGray2=AEAEB2=636366 systemGray3=C7C7CC=48484A
        systemGray4=D1D1D6=3A3A3C systemGray5=E5E5EA=2C2C2E systemGray6=F2F2F7=1C1C1E label=000000=FFFFFF
        secondaryLabel=3C3C4399=EBEBF599 tertiaryLabel=3C3C434D=EBEBF54D separator=3C3C4349=54545899
        systemBackground=FFFFFF=000000 secondarySystemBackground=F2F2F7=1C1C1E systemGroupedBackground=F2F2F7=000000
        secondarySystemGroupedBackground=FFFFFF=1C1C1E systemFill=78788033=7878805C tertiarySystemFill=7676801F=7676803D
        systemMint=00C7BE=63E6E2 systemCyan=32ADE6=64D2FF systemBrown=A2845E=AC8E68 quaternaryLabel=3C3C432E=EBEBF529
        placeholderText=3C3C434D=EBEBF54D opaqueSeparator=C6C6C8=38383A link=007AFF=0984FF tintColor=007AFF=0A84FF
        tertiarySystemBackground=FFFFFF=2C2C2E tertiarySystemGroupedBackground=F2F2F7=2C2C2E darkText=000000=000000
        secondarySystemFill=78788029=78788052 quaternarySystemFill=74748014=7676802E lightText=FFFFFF99=FFFFFF99
        """

    private static let rows: [[String]] = (css + " " + system).utf8.split { $0 <= 32 }.map { row in
        row.split(separator: UInt8(ascii: "=")).map { String(decoding: $0, as: UTF8.self) }
    }

    private static let table: [String: Value] = rows.reduce(into: [:]) { table, row in
        let variants = row.dropFirst().compactMap { hex($0[...]).map(Value.color) }
        table[row[0].lowercased()] =
            variants.count == 2 ? .adaptive(light: variants[0], dark: variants[1]) : variants[0]
    }

    package static var names: [String] { rows.map { $0[0] } }

    package static func color(named name: String) -> Value? { table[name.lowercased()] }

    /// Parses three, four, six or eight hex digits.
    package static func hex(_ digits: Substring) -> Color? {
        let values = digits.prefix(9).compactMap { $0.isASCII ? $0.hexDigitValue : nil }
        guard values.count == digits.utf8.count, [3, 4, 6, 8].contains(values.count) else { return nil }
        // In the short forms, each digit is doubled.
        let pairs: [Int] = values.count <= 4 ? values.flatMap { [$0, $0] } : values
        let parts = stride(from: 0, to: pairs.count, by: 2).map { (start: Int) -> Double in
            Double(pairs[start] * 16 + pairs[start + 1]) / 255
        }
        return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts.count == 4 ? parts[3] : 1)
    }

    /// Parses a colour's name, hex digits after `#`, or `rgb()` with plain numbers.
    package static func color(spelled text: String) -> Value? {
        if text.hasPrefix("#") { return hex(text.dropFirst()).map(Value.color) }
        guard text.hasSuffix(")"), let open = text.firstIndex(of: "(") else { return color(named: text) }
        guard let function = Function(colorFunction: String(text[..<open])) else { return nil }
        let parts = text[open...].dropFirst().dropLast().split(separator: ",").map { part in
            let isPercentage = function != .rgb && part.trimmed.hasSuffix("%")
            return (Double(part.trimmed.dropLast(isPercentage ? 1 : 0)) ?? .nan) / (isPercentage ? 100 : 1)
        }
        guard (3...4).contains(parts.count), parts.allSatisfy({ $0.isFinite }),
            function.fractionalArguments.allSatisfy({ parts[$0] <= 1 })
        else { return nil }
        return .color(function.color(fromComponents: parts))
    }
}

extension Color {
    /// Parses a colour as it is written in a declaration, resolved for one appearance.
    package init?(spelled text: String, isDark: Bool) {
        guard case .color(let color) = ColorNames.color(spelled: text)?.plain(isDark: isDark) else { return nil }
        self = color
    }
}

extension ColorSpace {
    /// Parses a colour in CSS syntax. Tokens Studio's `rgba(#rrggbb, alpha)` is accepted too.
    package static func color(css text: String) -> Color? {
        let text = text.trimmed.lowercased()
        guard text.hasSuffix(")") else { return Color(spelled: text, isDark: false) }
        let words = text.split { "(,/)".contains($0) || $0.isWhitespace }.map(String.init)
        guard words.count == 3, words[0].hasPrefix("rgb"), var base = Color(spelled: words[1], isDark: false),
            let (alpha, unit) = Lexer.numberLiteral(words[2])
        else { return color(function: text) }
        base.alpha = (unit == .percent ? alpha / 100 : alpha).clamped(0, 1)
        return base
    }
}
