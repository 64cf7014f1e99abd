import LaminaGraphics

/// Finds the intervals between coarse samples in which something appears, jumps or abruptly changes speed. Anywhere
/// else, a cubic through the samples is as good as the scene itself.
struct DiscontinuityFinder {
    /// A mix of a layer's numbers, in units of what can just be seen. It is smooth where all of them are.
    fileprivate struct Probe {
        private(set) var lanes: SIMD8<Double> = .zero
        private var count: Int = 0

        mutating func add(_ number: Double) {
            // Unequal weights keep numbers in the same lane from cancelling.
            lanes[count & 7] += number * (1 - 0.037 * Double((count >> 3) % 11))
            count += 1
        }

        mutating func add(length: Double) { add(length * 10) }
        mutating func add(fraction: Double) { add(fraction * 255) }

        mutating func add(_ point: Point) {
            add(length: point.x)
            add(length: point.y)
        }

        mutating func add(_ color: PremultipliedColor) {
            for index in 0..<4 { add(fraction: color[index]) }
        }
    }

    /// The weights of the fifth difference, which is next to nothing for smooth motion.
    private static let stencil: [Double] = [1, -5, 10, -10, 5, -1]

    /// The number of discontinuities in each interval that has any.
    private var counts: [Int: Int] = [:]

    init(_ recorder: Recorder) {
        search(recorder.background.signal) { $1.add($0) }
        search(recorder.roots, isScattered: false)
    }

    /// Returns the intervals that have the most discontinuities, up to a number of them.
    func intervals(atMost limit: Int) -> Set<Int> {
        Set(counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.prefix(limit).map { $0.key })
    }

    private mutating func search(_ sublayers: RecordedSublayers, isScattered: Bool) {
        let order = sublayers.order.signal
        for index in order.ticks.indices.dropFirst() {
            let changed = Set(order.values[index - 1]).symmetricDifference(order.values[index])
            let shows = changed.isEmpty || changed.contains { sublayers.layers[Int($0)].isEverVisible }
            // Particles come and go all the time, so only the start of a burst or a stream is placed exactly.
            if shows, !isScattered || order.values[index - 1].isEmpty {
                counts[SampleGrid.interval(endingAt: order.ticks[index]), default: 0] += 1
            }
        }
        guard !isScattered else { return }
        for layer in sublayers.layers where layer.isEverVisible { search(layer) }
    }

    private mutating func search(_ layer: RecordedLayer) {
        let style = layer.style.signal
        let radius = style.maximum { $0.box.size.max() / 2 }.clamped(10, 500)
        search(layer.placement.signal) { placement, probe in
            probe.add(placement.transform.apply(to: placement.anchor))
            probe.add(placement.transform.xAxis * radius)
            probe.add(placement.transform.yAxis * radius)
            probe.add(fraction: placement.opacity)
        }
        search(layer.projection.signal) { projection, probe in
            for corner in Rect(size: Size(repeating: 2 * radius)).corners {
                probe.add(projection?.apply(to: corner) ?? .zero)
            }
        }
        search(style) { $1.add(style: $0) }
        let isScattered = style.values.contains { $0.isScattered }
        for sublayers in layer.sublayers { search(sublayers, isScattered: isScattered) }
    }

    private mutating func search<Value>(_ signal: Signal<Value>, describe: (Value, inout Probe) -> Void) {
        guard signal.values.count > 1 else { return }
        // The samples, with each rest shortened to the few that a stencil can reach.
        var samples: [SIMD8<Double>] = []
        var changes: [(index: Int, tick: Int)] = []
        for (index, tick) in signal.ticks.enumerated() {
            var probe = Probe()
            describe(signal.values[index], &probe)
            if index > 0 { changes.append((samples.count, tick)) }
            let length = index + 1 < signal.ticks.count ? (signal.ticks[index + 1] - tick) / SampleGrid.step : .max
            samples += repeatElement(probe.lanes, count: length.clamped(1, Self.stencil.count))
        }
        let reach = Self.stencil.count - 1
        for (index, tick) in changes {
            // An interval is smooth if the samples on one side foretell both it and its other neighbour.
            let isSmooth = [index - reach, index - 2].contains { start in
                Self.isSmooth(samples, from: start) && Self.isSmooth(samples, from: start + 1)
            }
            if !isSmooth { counts[SampleGrid.interval(endingAt: tick), default: 0] += 1 }
        }
    }

    /// Returns true if the samples from `start` on lie on a polynomial, as closely as can be seen.
    private static func isSmooth(_ samples: [SIMD8<Double>], from start: Int) -> Bool {
        guard start >= 0, start + stencil.count <= samples.count else { return false }
        var difference = SIMD8<Double>.zero
        for offset in stencil.indices { difference += samples[start + offset] * stencil[offset] }
        return max(difference.max(), -difference.min()) <= 1
    }
}

extension DiscontinuityFinder.Probe {
    fileprivate mutating func add(style: Layer) {
        let size = style.box.size
        add(size)
        add(style.box.radii.lowHalf)
        add(style.box.radii.highHalf)
        add(style.fill, in: size)
        add(style.border?.paint, in: size)
        add(Point(style.border?.width ?? 0, style.blur + style.backdropBlur))
        for shadow in style.shadows + style.innerShadows {
            add(shadow.color)
            add(shadow.offset + Point(shadow.radius, shadow.spread))
        }
        let filter = style.filter
        add(fraction: style.dim + (style.glass?.amount ?? 0))
        add(fraction: filter.brightness + filter.contrast + filter.saturation + filter.hueRotation / 90)
        add(fraction: Double(BlendMode.allCases.firstIndex(of: style.blend) ?? 0) + (style.clips ? 0.5 : 0))
        if let shape = style.shapeContent { add(shape, in: size) }
        if let text = style.textContent { add(text, in: size) }
        if let image = style.imageContent {
            add(image.tint ?? .zero)
            if image.picture.extras.shapes == nil { add(Double(image.picture.identity.value % 100_003)) }
        }
    }

    private mutating func add(_ shape: ShapeContent, in size: Size) {
        add(shape.fill, in: size)
        add(shape.stroke?.paint, in: size)
        if let stroke = shape.stroke?.style {
            add(Point(stroke.width, stroke.dashOffset))
            add(Point(stroke.start, stroke.end) * 3 * shape.path.bounds.size.max())
        }
        // The points of a traced outline never move smoothly, so only its parts and its rough bounds count.
        guard !shape.path.isTraced else {
            add(length: Double(shape.path.contours.count))
            add(shape.path.bounds.minimum / 20)
            return add(shape.path.bounds.maximum / 20)
        }
        let curves = shape.path.contours.flatMap { $0.curves }
        for curve in curves { add(curve.end * min(4 / Double(curves.count), 1)) }
    }

    private mutating func add(_ text: TextContent, in size: Size) {
        add(text.placement.origin)
        for paint in text.paints { add(paint, in: size) }
        for run in text.shaped.runs {
            for (glyph, _) in run.glyphs { add(Double(glyph.identity.value % 100_003)) }
            add(run.glyphs.last?.origin ?? .zero)
        }
    }

    private mutating func add(_ paint: Paint?, in size: Size) {
        switch paint {
        case nil: add(PremultipliedColor.zero)
        case .color(let color): add(color)
        case .gradient(let gradient):
            add(gradient.from * size)
            add(gradient.to * size)
            for point in gradient.grid?.points ?? [] { add(point * size) }
            for stop in gradient.stops {
                add(stop.color)
                add(fraction: stop.position)
            }
        }
    }
}
