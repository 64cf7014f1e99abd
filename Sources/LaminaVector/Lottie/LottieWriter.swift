import LaminaGraphics

/// Writes a document as a Lottie file. A group is a null layer that parents its children, unless it needs a
/// precomposition, which costs a player more.
final class LottieWriter {
    /// A list of layers that is being written, from back to front.
    private final class Composition {
        var layers: [String] = []
        var text: String { "[\(layers.reversed().joined(separator: ","))]" }
    }

    /// Where a layer goes.
    private struct Place {
        let composition: Composition
        var parent: Int?
        /// The times at which the ancestors show.
        var spans: Spans
        var fitter: TrackFitter
    }

    private static let blendModes: [BlendMode: Int] = [
        .multiply: 1, .plusDarker: 1, .screen: 2, .overlay: 3, .darken: 4, .lighten: 5, .colorDodge: 6, .colorBurn: 7,
        .hardLight: 8, .softLight: 9, .difference: 10, .exclusion: 11, .hue: 12, .saturation: 13, .color: 14,
        .luminosity: 15, .plus: 16, .plusLighter: 16,
    ]

    private let document: VectorDocument
    private let bitmapURLs: [ObjectIdentifier: String]
    private let properties: LottieProperties
    private let shapes: LottieShapeWriter
    /// The length of one play in milliseconds of the scene. A still scene lasts one frame.
    private let duration: Double
    private var assets: [String] = []
    private var assetIDs: [String: String] = [:]
    private var bitmapIDs: [ObjectIdentifier: String] = [:]

    init(_ document: VectorDocument, bitmapURLs: [ObjectIdentifier: String]) {
        self.bitmapURLs = bitmapURLs
        let rate = document.framesPerSecond / 1000 / document.speed
        self.document = document
        properties = LottieProperties(framesPerMillisecond: rate)
        shapes = LottieShapeWriter(properties: properties)
        duration = max(document.grid.duration, 1 / rate)
    }

    func text() -> String {
        let root = Composition()
        add(
            document.nodes,
            at: Place(composition: root, spans: document.grid.everything, fitter: TrackFitter(document.grid)))
        let size = "\"w\":\(Int(document.size.x)),\"h\":\(Int(document.size.y))"
        let plays = max(document.loopCount, 1)
        if plays > 1 {
            // A Lottie has no loop count, so it holds each play.
            let id = asset("\"layers\":\(root.text)")
            root.layers = (0..<plays).map { play in
                let start = properties.frame(at: duration * Double(play))
                let end = properties.frame(at: duration * Double(play + 1))
                return
                    "{\"ty\":0,\"ind\":\(play + 1),\"ip\":\(start),\"op\":\(end),\"st\":\(start),\"ks\":{},\"refId\":\"\(id)\",\(size)}"
            }
        }
        let markers = document.markers.map { marker in
            let start = properties.frame(at: marker.range.lowerBound.seconds * 1000)
            let length = properties.frame(at: (marker.range.upperBound - marker.range.lowerBound).seconds * 1000)
            return "{\"cm\":\(LottieProperties.string(marker.name)),\"tm\":\(start),\"dr\":\(length)}"
        }
        let members = [
            "\"v\":\"5.12.0\",\"ver\":10000", "\"nm\":\(LottieProperties.string(document.title))",
            "\"fr\":\(document.framesPerSecond.text(decimals: 4))",
            "\"ip\":0,\"op\":\(properties.frame(at: duration * Double(plays)))", size,
            "\"markers\":[\(markers.joined(separator: ","))]", "\"assets\":[\(assets.joined(separator: ","))]",
            "\"layers\":\(root.text)",
        ]
        return "{\(members.joined(separator: ","))}\n"
    }

    /// Returns the id of the asset with these members. Equal assets are written once.
    private func asset(_ members: String) -> String {
        if let id = assetIDs[members] { return id }
        let id = "a\(assets.count)"
        assetIDs[members] = id
        assets.append("{\"id\":\"\(id)\",\(members)}")
        return id
    }

    /// Adds nodes. Neighbours that are only shapes share a layer.
    private func add(_ nodes: [VectorNode], at place: Place) {
        var run: [VectorNode] = []
        func endRun() {
            guard let first = run.first else { return }
            addLayer(for: VectorNode(.group, run, first.attributes.during(place.spans)), at: place)
            run = []
        }
        for node in nodes where !node.bounds.isEmpty && node.spans.overlaps(place.spans) {
            if LottieShapeWriter.accepts(node, during: place.spans, place.fitter) {
                run.append(node)
            } else {
                endRun()
                add(node, at: place)
            }
        }
        endRun()
    }

    private func add(_ node: VectorNode, at place: Place) {
        let shown = node.spans.intersection(place.spans)
        var inside = Place(
            composition: place.composition, parent: place.parent, spans: shown, fitter: place.fitter.inside(node))
        switch node.operation {
        case .group where opacity(of: node, at: place) == nil && !holdsOnlyShapes(node, at: place):
            inside.parent = addNull(for: node, at: place)
            add(node.children, at: inside)
        case .mask(let mask, let mode):
            // The matte and its target are siblings, so the transform that they share goes to a parent.
            inside.parent = addNull(for: node, at: place)
            inside.spans = Spans(shown.hull).intersection(place.spans)
            var target = node.attributes.plain
            target.opacity = node.attributes.opacity
            let kind = (MaskMode.allCases.firstIndex(of: mode) ?? 0) + 1
            let matteIndex = place.composition.layers.count + 2
            addLayer(
                for: VectorNode(.group, node.children, target), at: inside,
                with: ["\"tt\":\(kind),\"tp\":\(matteIndex)"], isMatted: true)
            addLayer(for: VectorNode(.group, [mask], target.during(inside.spans)), at: inside, with: ["\"td\":1"])
        default:
            addLayer(for: node, at: place)
        }
    }

    private func holdsOnlyShapes(_ node: VectorNode, at place: Place) -> Bool {
        let shown = node.spans.intersection(place.spans)
        let inside = place.fitter.inside(node)
        return node.children.allSatisfy { LottieShapeWriter.accepts($0, during: shown, inside) }
    }

    /// Adds a layer for a node's name and transform, if it has either. Returns the parent of the node's children.
    private func addNull(for node: VectorNode, at place: Place) -> Int? {
        guard node.attributes.transform != nil || node.attributes.name != nil else { return place.parent }
        append(type: 3, for: node, at: place, opacity: nil, members: [])
        return place.composition.layers.count
    }

    /// Adds exactly one layer for a node that is not a mask.
    private func addLayer(for node: VectorNode, at place: Place, with given: [String] = [], isMatted: Bool = false) {
        let fitter = place.fitter.inside(node)
        let effects = LottieEffectWriter(properties: properties, fitter: fitter).effects(for: node.operation)
        var members = given + (effects.isEmpty ? [] : ["\"ef\":[\(effects.joined(separator: ","))]"])
        if let mode = node.operation.blendMode.flatMap({ Self.blendModes[$0] }) { members.append("\"bm\":\(mode)") }
        let opacity = opacity(of: node, at: place)
        if case .image(let bitmap) = node.operation {
            let id =
                bitmapIDs[ObjectIdentifier(bitmap)]
                ?? asset(
                    "\"w\":\(bitmap.width),\"h\":\(bitmap.height),\"e\":1,\"u\":\"\",\"p\":\"\(bitmapURLs[ObjectIdentifier(bitmap)] ?? "")\""
                )
            bitmapIDs[ObjectIdentifier(bitmap)] = id
            return append(type: 2, for: node, at: place, opacity: opacity, members: members + ["\"refId\":\"\(id)\""])
        }
        let spacer = effects.isEmpty ? [] : [shapes.spacer(node.bounds, fitter)]
        // rlottie fades a shape layer's shapes one by one, and does not show such a layer through a matte.
        let fadesOverlaps = node.attributes.opacity != nil && node.mayOverlapItself
        if holdsOnlyShapes(node, at: place), !isMatted, !fadesOverlaps {
            members += mask(for: node, origin: .zero, fitter)
            members.append("\"shapes\":[\((shapes.items(of: node, fitter) + spacer).joined(separator: ","))]")
            return append(type: 4, for: node, at: place, opacity: opacity, members: members)
        }
        // A precomposition shows only what lies between its origin and its size, which may be all the clip that is
        // needed.
        let wholeClip = Self.wholeClip(of: node)
        var area =
            wholeClip ?? PixelRect(covering: node.bounds.grown(by: 1).intersection(Rect(size: .zero).grown(by: 30_000)))
        if area.isEmpty { area = PixelRect(width: 1, height: 1) }
        let origin = area.rect.minimum
        let id = precomposition(of: node, origin: origin, spacer: spacer, at: place)
        members += wholeClip == nil ? mask(for: node, origin: origin, fitter) : []
        members.append("\"refId\":\"\(id)\",\"w\":\(area.width),\"h\":\(area.height)")
        append(type: 0, for: node, at: place, opacity: opacity, origin: origin, members: members)
    }

    /// Returns the node's clip if that is a still rectangle of whole units.
    private static func wholeClip(of node: VectorNode) -> PixelRect? {
        guard case .clip(.box(let box)) = node.operation, box.isConstant, box.first.radius == 0 else { return nil }
        let whole = PixelRect(covering: box.first.rect)
        return whole.rect == box.first.rect ? whole : nil
    }

    private func precomposition(of node: VectorNode, origin: Point, spacer: [String], at place: Place) -> String {
        var inside = Place(
            composition: Composition(), spans: node.spans.intersection(place.spans), fitter: place.fitter.inside(node))
        var shifted = node.attributes.plain
        // rlottie fades a precomposition as a whole only if it has more than one layer.
        if origin != .zero || node.attributes.opacity != nil {
            shifted.transform = Signal(
                constant: TransformParts(Transform(translation: -origin), anchor: .zero, near: 0))
            inside.parent = addNull(for: VectorNode(.group, [], shifted), at: inside)
        }
        if let spacer = spacer.first {
            let plain = VectorNode(.group, [], node.attributes.plain)
            append(type: 4, for: plain, at: inside, opacity: nil, members: ["\"shapes\":[\(spacer)]"])
        }
        add(node.children, at: inside)
        return asset("\"layers\":\(inside.composition.text)")
    }

    private func mask(for node: VectorNode, origin: Point, _ fitter: TrackFitter) -> [String] {
        guard case .clip(let outline) = node.operation else { return [] }
        let path = outline.path.mapPaths { $0.mapped { $0 - origin } }
        let contour = properties.contours(fitter.path(path), topology: path.first.topology)[0]
        let rest = "\"o\":\(LottieProperties.constant("100")),\"x\":\(LottieProperties.constant("0"))"
        return ["\"hasMask\":true,\"masksProperties\":[{\"mode\":\"a\",\"inv\":false,\"pt\":\(contour),\(rest)}]"]
    }

    /// Returns the node's opacity, which is 0 in the gaps between its spans. It is nil if the node is simply opaque.
    private func opacity(of node: VectorNode, at place: Place) -> Track? {
        let shown = node.spans.intersection(place.spans)
        guard shown != Spans(shown.hull).intersection(place.spans) else {
            return node.attributes.opacity.map { place.fitter.outside(node).levels($0) { [$0] } }
        }
        let opacity = node.attributes.opacity ?? Signal(constant: 1)
        let keyframes = shown.ranges.flatMap { range in
            var keyframes = place.fitter.during(Spans(range)).levels(opacity) { [$0] }.keyframes
            let start = Track.Keyframe(time: Double(range.lowerBound), numbers: keyframes[0].numbers)
            if keyframes.count == 1 { keyframes = [] }
            if keyframes.first?.time != start.time { keyframes.insert(start, at: 0) }
            return keyframes
                + (range == shown.ranges.last ? [] : [Track.Keyframe(time: Double(range.upperBound), numbers: [0])])
        }
        return Track(keyframes: keyframes, decimals: 4)
    }

    private func append(
        type: Int, for node: VectorNode, at place: Place, opacity: Track?, origin: Point = .zero, members: [String]
    ) {
        let range = node.spans.intersection(place.spans).hull
        // A layer that lasts to the end also shows in the frame at which a player stops.
        let end = range.upperBound > document.grid.last ? 2 * duration : Double(range.upperBound)
        let tracks = node.attributes.transform.map { place.fitter.outside(node).transform($0, of: node) }
        let transform = properties.transform(tracks, opacity: opacity, origin: origin, isComplete: false)
        // rlottie takes a layer to be in 3D unless it is told otherwise, and then ignores its rotation.
        var head = ["\"ddd\":0,\"ty\":\(type),\"ind\":\(place.composition.layers.count + 1)"]
        if let name = node.attributes.name { head.append("\"nm\":\(LottieProperties.string(name))") }
        if let parent = place.parent { head.append("\"parent\":\(parent)") }
        head.append(
            "\"ip\":\(properties.frame(at: Double(range.lowerBound))),\"op\":\(properties.frame(at: end)),\"st\":0")
        head.append("\"ks\":{\(transform.joined(separator: ","))}")
        place.composition.layers.append("{\((head + members).joined(separator: ","))}")
    }
}

extension VectorNode {
    /// False if it is certain that no two of the node's shapes ever overlap.
    fileprivate var mayOverlapItself: Bool {
        var covered = Rect.nothing
        return children.contains { child in
            defer { covered = covered.union(child.boundsInParent) }
            return !covered.intersection(child.boundsInParent).isEmpty || child.mayOverlapItself
        }
    }
}
