import LaminaGraphics
import LaminaLottie

/// Converts the rules of a dotLottie theme to the format of a Lottie file's `slots`, which they override.
enum DotLottieTheme {
    private static let textKeys: KeyValuePairs<String, String> = [
        "text": "t", "fontFamily": "f", "fontName": "f", "fontSize": "s", "fillColor": "fc", "strokeColor": "sc",
        "strokeWidth": "sw", "strokeOverFill": "of", "lineHeight": "lh", "tracking": "tr", "baselineShift": "ls",
        "wrapSize": "sz", "wrapPosition": "ps",
    ]
    private static let justifications: [String] = [
        "Left", "Right", "Center", "JustifyLastLeft", "JustifyLastRight", "JustifyLastCenter", "JustifyLastFull",
    ]

    /// Returns the theme's slots for one animation. A rule that lists animations applies only to those.
    static func slots(of theme: LottieValue, animation: String) -> JSON {
        let rules = theme["rules"].items.filter { rule in
            !rule["animations"].isList || rule["animations"].items.contains { $0.text == animation }
        }
        return JSON(
            rules.compactMap { rule in property(of: rule).map { (rule["id"].text ?? "", JSON([("p", $0)])) } })
    }

    private static func property(of rule: LottieValue) -> JSON? {
        let first = rule["keyframes"][0].exists ? rule["keyframes"][0]["value"] : rule["value"]
        guard first.exists else { return nil }
        switch rule["type"].text {
        case "Image":
            return image(first)
        case "Gradient":
            return JSON([("p", JSON(first.items.count)), ("k", animated(rule, value: gradient))])
        case "Text":
            let frames = rule["keyframes"][0].exists ? rule["keyframes"].items : [rule]
            return JSON([("k", .list(frames.map { keyframe($0, value: textDocument) }))])
        default:
            return animated(rule) { list($0.numbers) }
        }
    }

    private static func animated(_ rule: LottieValue, value: (LottieValue) -> JSON) -> JSON {
        let keyframes = rule["keyframes"].items.map { keyframe($0, value: value) }
        return JSON([("k", keyframes.isEmpty ? value(rule["value"]) : .list(keyframes))])
    }

    private static func keyframe(_ json: LottieValue, value: (LottieValue) -> JSON) -> JSON {
        func handle(_ tangent: LottieValue) -> JSON {
            JSON([("x", list(tangent["x"].numbers)), ("y", list(tangent["y"].numbers))])
        }
        return JSON([
            ("t", .number(json["frame"].number ?? 0)), ("s", value(json["value"])),
            ("h", .boolean(json["hold"].isTrue)), ("i", handle(json["inTangent"])), ("o", handle(json["outTangent"])),
            ("ti", list(json["valueInTangent"].numbers)), ("to", list(json["valueOutTangent"].numbers)),
        ])
    }

    private static func list(_ numbers: [Double]) -> JSON { .list(numbers.map(JSON.number)) }

    /// Flattens gradient stops into Lottie's layout: all colour stops, then all alpha stops.
    private static func gradient(_ stops: LottieValue) -> JSON {
        var colors: [Double] = []
        var alphas: [Double] = []
        for stop in stops.items {
            let offset = stop["offset"].number ?? 0
            colors += [offset] + (0..<3).map { stop["color"][$0].number ?? 0 }
            alphas += [offset, stop["color"][3].number ?? 1]
        }
        return list(colors + alphas)
    }

    private static func image(_ json: LottieValue) -> JSON? {
        guard let name = ["src", "url", "path", "id"].compactMap({ json[$0].text }).first else { return nil }
        let size = [("w", "width"), ("h", "height")].compactMap { key, source in
            json[source].number.map { (key, JSON.number($0)) }
        }
        return JSON([("p", .text(name))] + size)
    }

    private static func textDocument(_ json: LottieValue) -> JSON {
        var members = textKeys.filter { json[$0.key].exists }.map { source, key in
            (
                key,
                json[source].text.map(JSON.text) ?? json[source].boolean.map(JSON.boolean) ?? list(json[source].numbers)
            )
        }
        if let index = json["justify"].text.flatMap(justifications.firstIndex) { members.append(("j", JSON(index))) }
        if let caps = json["textCaps"].text { members.append(("ca", JSON(caps == "AllCaps" ? 1 : 0))) }
        return JSON(members)
    }
}
