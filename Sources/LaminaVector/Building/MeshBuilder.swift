import LaminaGraphics

/// Builds a mesh gradient, which neither format has, from small pictures. If it changes, they fade into one another.
struct MeshBuilder {
    /// The pixels along each side of a picture for each patch of the mesh.
    private static let pixelsPerPatch: Double = 24
    /// A new picture is due once a point or a channel is this far from where fading would put it.
    private static let maxPointError: Double = 0.01
    private static let maxColorError: Double = 3.0 / 255
    /// Fading cannot move a colour, so a new picture is also due once a point has moved this far.
    private static let maxPointStep: Double = 0.08

    let shapes: ShapeBuilder

    private var attributes: VectorNode.Attributes { shapes.attributes }

    /// Returns nodes that cover `area` with a mesh that is stretched over a box.
    func nodes(for mesh: Signal<Gradient>, stretchedOver sizes: Signal<Size>, covering area: Rect) -> [VectorNode] {
        // The pictures reach past the box, so that their edges, which players draw differently, are never seen.
        let seen = sizes.union { Transform(scale: 1 / $0).apply(to: area) }
        let region = seen.intersection(Rect(size: .one).grown(by: 2)).grown(by: 0.05)
        guard !region.isEmpty else { return [] }
        let frames = sizes.map { Transform(scale: $0).apply(to: region) }
        let keys = Self.keyIndices(of: mesh)
        if keys.count > 1 { shapes.context.record(.changingMesh, at: attributes.site) }
        let isOpaque = mesh.values.allSatisfy { Paint.gradient($0).minAlpha == 1 }
        return keys.indices.flatMap { position -> [VectorNode] in
            let (previous, own) = (keys[max(position - 1, 0)], keys[position])
            let next = position + 1 < keys.count ? keys[position + 1] : nil
            let start = position == 0 ? Int.min : mesh.ticks[previous + 1]
            var faded = attributes.during(
                shapes.spans.intersection(Spans(start..<(next.map { mesh.ticks[$0] } ?? .max))))
            guard !faded.spans.isEmpty else { return [] }
            var opacity = Signal<Double>()
            for index in previous...(isOpaque ? own : next ?? own) {
                let share =
                    index <= own
                    ? Self.share(at: index, from: previous, to: own, of: mesh)
                    : 1 - Self.share(at: index, from: own, to: next ?? own, of: mesh)
                opacity.append(share, at: mesh.ticks[index])
            }
            faded.opacity = opacity.values.allSatisfy { $0 == 1 } ? nil : opacity
            return VectorNode.showing(picture(of: mesh.values[own], in: region), in: frames, faded)
        }
    }

    /// Returns how far a sample is on the way between two others, by time.
    private static func share(at index: Int, from: Int, to: Int, of mesh: Signal<Gradient>) -> Double {
        guard to > from else { return 1 }
        // The first value may have rested for a long time.
        let start = max(mesh.ticks[from], mesh.ticks[from + 1] - SampleGrid.step)
        return (Double(mesh.ticks[index] - start) / Double(mesh.ticks[to] - start)).clamped(0, 1)
    }

    /// Returns the indices of the samples that become pictures.
    private static func keyIndices(of mesh: Signal<Gradient>) -> [Int] {
        var keys = [0]
        for end in mesh.values.indices.dropFirst(2) where !canFade(mesh, from: keys[keys.count - 1], to: end) {
            keys.append(end - 1)
        }
        return mesh.isConstant ? keys : keys + [mesh.values.count - 1]
    }

    private static func canFade(_ mesh: Signal<Gradient>, from: Int, to: Int) -> Bool {
        let (first, last) = (mesh.values[from], mesh.values[to])
        guard let start = first.grid, let end = last.grid, start.columns == end.columns,
            zip(start.points, end.points).allSatisfy({ ($1 - $0).length <= maxPointStep })
        else { return to == from + 1 }
        // A few samples stand for a long stretch, so that the search takes linear time.
        return stride(from: from + 1, to: to, by: max((to - from) / 8, 1)).allSatisfy { index in
            let (between, share) = (mesh.values[index], share(at: index, from: from, to: to, of: mesh))
            return between.stops.indices.allSatisfy { stop in
                let faded = first.stops[stop].color * (1 - share) + last.stops[stop].color * share
                let miss = between.stops[stop].color - faded
                let place = start.points[stop] * (1 - share) + end.points[stop] * share
                return max(miss.max(), -miss.min()) <= maxColorError
                    && ((between.grid?.points[stop] ?? place) - place).length <= maxPointError
            }
        }
    }

    private func picture(of mesh: Gradient, in region: Rect) -> Bitmap {
        let patches = Size(Double(mesh.grid?.columns ?? 2), Double(mesh.grid?.rows ?? 2)) - 1
        let pixels = pointwiseMin(patches * Self.pixelsPerPatch, Size(repeating: 256)) * region.size
        return shapes.context.bitmap(of: region, pixels: pointwiseMax(pixels, Size(repeating: 32))) {
            let outline = Outline(region.grown(by: 1)).path.first
            let layer = Layer()
            layer.box = RoundedBox(size: .one)
            layer.content = .shape(ShapeContent(path: outline, fill: .gradient(mesh), fillRule: .nonzero, stroke: nil))
            layer.commit()
            return layer
        }
    }
}
