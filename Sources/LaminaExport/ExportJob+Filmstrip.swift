import LaminaCompositor
import LaminaGraphics
import LaminaModel
import LaminaRuntime

extension ExportJob {
    /// Renders frames from the start to the end side by side in one image, each labelled with its time.
    func filmstrip(stages: Int, isTimedFromStart: Bool) throws -> Bitmap {
        let size = framing.pictureSize(for: configuration.scene)
        let gap = max((size.x / 16).rounded(), 6)
        let totalSize = Size((size.x + gap) * Double(stages) + gap, size.y + gap * 3)
        if let limitError = Limits.limitError(ofPicture: totalSize) {
            throw ExportError.filmstripTooLarge(limitError: limitError, at: configuration.scene.location)
        }
        let simulation = configuration.start()
        let strip = Layer()
        for (index, elapsed) in instantsSpacedByChange(count: stages).enumerated() {
            let compositor = Compositor(options: options)
            compositor.draw(try simulation.read(at: schedule.start + elapsed, framing.renderScene))
            let time = elapsed + (isTimedFromStart ? .zero : schedule.start)
            let caption = Caption(
                "\(Int((time.seconds * 1000).rounded())) ms", size: gap * 0.8, media: configuration.scene.media)
            let picture = Picture(source: .pixels(compositor.bitmap), size: size, isOpaque: false)
            let cell = caption.panel(showing: picture, size: size, gap: gap * 0.5)
            cell.transform = Transform(translation: Point(gap + (size.x + gap) * Double(index), gap))
            cell.commit()
            strip.children.append(cell)
        }
        strip.commit()
        let compositor = Compositor(options: options)
        compositor.draw(
            RenderScene(
                root: strip, background: Color(hex: 0x26262B).premultiplied, transform: .identity,
                width: Int(totalSize.x),
                height: Int(totalSize.y)))
        return compositor.bitmap
    }

    /// Returns instants, measured from the start, between which the picture changes by equal amounts. A pause
    /// therefore gets no frames. The first and the last are the ends of the range.
    private func instantsSpacedByChange(count: Int) -> [Time] {
        let length = schedule.end - schedule.start
        let steps = (length.seconds * 50).ceiled.clamped(4 * count, max(1500, 4 * count))
        let sampler = ThumbnailSampler(configuration, framing: framing, longerSide: 120)
        var previous = sampler.thumbnail(at: schedule.start)
        var totals = [0.0]
        for step in 1...steps {
            let current = sampler.thumbnail(
                at: schedule.start + Time(seconds: length.seconds * Double(step) / Double(steps)))
            let changed = zip(previous, current).count { !$0.isNear($1, within: 2) }
            // The square root keeps a push from taking the frames of a small motion. The constant spreads those of a
            // still scene.
            totals.append(totals[step - 1] + Double(changed).squareRoot() + 1e-6)
            previous = current
        }
        return (0..<count).map { index in
            guard index > 0, index < count - 1 else { return index == 0 ? .zero : length }
            let wanted = totals[steps] * Double(index) / Double(count - 1)
            let step = max(totals.partitionIndex { $0 >= wanted }, 1)
            let position = Double(step) - (totals[step] - wanted) / (totals[step] - totals[step - 1])
            return Time(milliseconds: Int((length.seconds * 1000 * position / Double(steps)).rounded()))
        }
    }
}
