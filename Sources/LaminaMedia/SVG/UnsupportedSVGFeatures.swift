import LaminaGraphics

/// Detects the features of a document that a browser would show and Lamina does not.
struct UnsupportedSVGFeatures {
    private static let elements: [String: String] = [
        "foreignObject":
            "a foreignObject, which is not drawn. Figma writes one for a background blur or an angular gradient",
        "textPath": "a textPath, which is not drawn: turn the text into outlines",
        "flowRoot": "a flowRoot, which is not drawn: turn the text into outlines",
        "meshgradient": "a meshgradient, which is not drawn", "script": "a script, which is not run",
        "animate": animation("animate"), "animateTransform": animation("animateTransform"),
        "animateMotion": animation("animateMotion"),
        "set": animation("set"),
    ]
    private static let rules: [String: String] = [
        "@keyframes": animation("@keyframes"),
        "@font-face": "a @font-face, which is not loaded: install the font, or turn the text into outlines",
        "@import": "an @import, but an SVG loads no other file",
    ]

    /// The unsupported features, with the names of the elements that use them.
    private var compatibility: CompatibilityTracker<String> = CompatibilityTracker(maxFeatureCount: 20)

    private static func animation(_ name: String) -> String {
        "an animation by \(name), which is not played: animate its parts in the scene"
    }

    init(in root: SVGElement, atRules: Set<String>) {
        for rule in atRules.sorted() {
            if let feature = Self.rules[rule] { compatibility.record(feature, at: "style") }
        }
        root.visit { element in
            func note(_ feature: String?) {
                if let feature { compatibility.record(feature, at: element.name) }
            }
            // Inside a `switch`, a later sibling is drawn instead, so no warning is needed.
            if element.parent?.name != "switch" || element.parent?.drawnChildren.isEmpty == true {
                note(Self.elements[element.name])
            }
            if element.name == "use", let url = element["href"], !url.hasPrefix("#") {
                note("a use of '\(url.prefix(100))', but an SVG loads no other file")
            }
            if element["pathLength"] != nil, element.has("stroke-dasharray") {
                note("dashes by a pathLength, which is ignored")
            }
            if element.properties["vector-effect"] == "non-scaling-stroke" {
                note("a non-scaling-stroke, which is scaled all the same")
            }
            if element.has("backdrop-filter"), element.name != "div" { note("a backdrop-filter, which is not drawn") }
            if element.has("clip-path"), element.properties["clip-path"]?.hasPrefix("url") == false {
                note("a clip-path that is a CSS shape, which is ignored")
            }
            for property in ["fill", "stroke", "stop-color"] {
                guard let value = element.properties[property], value.contains("("),
                    !["url", "rgb", "hsl"].contains(where: value.lowercased().hasPrefix),
                    !value.hasPrefix("#")
                else { continue }
                note("the colour '\(value.prefix(60))', which cannot be read")
            }
        }
    }

    /// One message for each unsupported feature.
    var warnings: [String] { compatibility.features.map { "has " + $0 } }
}
