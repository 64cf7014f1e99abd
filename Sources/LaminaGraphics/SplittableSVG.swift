/// An SVG whose named elements (parts) can be extracted, so that they can be animated separately.
package protocol SplittableSVG: AnyObject, Sendable {
    /// The names of the parts, in drawing order.
    var partNames: [String] { get }
    /// Returns true if `name` is in `partNames`, or is the label that a design tool has recorded for one of those
    /// elements.
    func hasPart(named name: String) -> Bool
    /// Splits the SVG into the named parts and the slices that are drawn between them.
    func cut(out names: [String]) -> SVGSlices
}

/// An SVG split into elements that composite to the same pixels as the original. Each picture has the size of the whole
/// SVG, and a `window` around what it draws.
package struct SVGSlices: Sendable {
    /// A node in the tree of slices, compositing groups and named parts.
    package enum Element: Sendable {
        case slice(Picture, blend: BlendMode)
        case group([Element], opacity: Double, blend: BlendMode, mask: Picture?)
        case part(Part)
    }

    /// A named SVG element that has been extracted.
    package struct Part: Sendable {
        package let name: String
        /// The part's bounds, in the SVG's points. They are empty if it draws nothing.
        package let bounds: Rect
        package let elements: [Element]

        package init(name: String, bounds: Rect, elements: [Element]) {
            self.name = name
            self.bounds = bounds
            self.elements = elements
        }
    }

    /// The top-level elements, from back to front.
    package var elements: [Element] = []
    /// The bounds of everything that the parts draw.
    package var partBounds: Rect = .nothing
    /// Warnings, each worded to follow the file's name.
    package var warnings: [String] = []

    package init() {}
}

extension [SVGSlices.Element] {
    /// The outermost parts. Parts nested in other parts are left out.
    package var parts: [SVGSlices.Part] {
        flatMap { element -> [SVGSlices.Part] in
            switch element {
            case .slice: []
            case .group(let inner, _, _, _): inner.parts
            case .part(let part): [part]
            }
        }
    }
}
