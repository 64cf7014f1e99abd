import LaminaGraphics
import LaminaKernels

/// Fixes conflation artefacts: the hairline seam that shows where two boxes abut inside a pixel. It paints a patch of
/// the lower box's colours under both. The patch's coverage follows from theirs, so it is right for any gap and changes
/// smoothly as they move.
final class ConflationFixer {
    /// A box that was painted with uniform alpha.
    struct PaintedBox {
        var deviceBox: DeviceBox
        var bounds: PixelRect
        /// The index of the command that painted the box.
        let command: Int
        /// The index in the display list at which patches on a clip's edge are inserted: before the box's command, or
        /// before the groups that it has been lifted out of.
        var position: Int
        /// The alpha of the box's paint.
        let alpha: Double
        /// The combined opacity of the groups that the box has been lifted out of.
        var opacity: Double = 1
        /// The pixels that lie wholly inside the clips of those groups, or nil if they have none.
        var unclippedPixels: Rect?

        /// Returns the box as a patch for this seam has to treat it. Away from a clip's edge the patch goes inside the
        /// groups, or what they paint under the box would hide it, and the seam would change when a group ends.
        fileprivate func placed(for contact: AdjacentEdgeIndex.Contact) -> PaintedBox {
            let middle = (contact.ends.0 + contact.ends.1) / 2
            if let unclippedPixels, !unclippedPixels.contains(middle) { return self }
            var inside = self
            inside.position = command
            inside.opacity = 1
            return inside
        }
    }

    private(set) var boxes: [PaintedBox] = []
    private var patches: [(position: Int, painter: Int, command: DrawCommand)] = []
    private let edgeIndex: AdjacentEdgeIndex = AdjacentEdgeIndex()
    private var corners: ConflationCorners = ConflationCorners()

    func add(_ paintedBox: PaintedBox) { boxes.append(paintedBox) }

    /// Creates patches for the seams among the boxes from index `first` onwards, which lie in one group.
    func closeSeams(from first: Int, in list: DisplayList, canvas: Int) {
        guard boxes.count - first > 1 else { return }
        edgeIndex.forEachContact(of: boxes, from: first) { contact in
            let lower = boxes[contact.lower].placed(for: contact)
            let upper = boxes[contact.upper]
            let bounds = lower.bounds.intersection(upper.bounds)
            guard boxes[contact.lower].position != upper.position, !bounds.isEmpty else { return }
            // The coverage formula assumes that the boxes do not overlap, so the lower one is moved back.
            var moved = lower.deviceBox
            moved.transform.origin -= contact.normal * contact.overlap
            let alphas = SIMD2(lower.alpha * lower.opacity, upper.alpha * upper.opacity)
            let fade = (1 - contact.overlap * (1 - alphas.x * alphas.y)) * contact.alignment
            let pair = BoxPair(
                moved.outline, upper.deviceBox.outline, rule: .seam, alphas: alphas,
                gain: lower.opacity * alphas.y * fade)
            patch(.pair(pair), in: bounds, under: lower, list: list, canvas: canvas)
            corners.add(contact, within: bounds)
        }
        corners.drain(boxes: boxes) { pixel, lowest, fraction in
            let dot = DeviceBox(RoundedBox(size: Size(fraction, 1)), Transform(translation: pixel.rect.minimum))
            patch(.box(dot.outline), in: pixel, under: lowest, list: list, canvas: canvas)
        }
    }

    /// Lifts the boxes from index `first` onwards out of their group, which begins at `position`, so that they can form
    /// seams with boxes outside it.
    func lift(from first: Int, to position: Int, clip: DeviceBox?, opacity: Double) {
        var end = first
        let innerPixels = clip?.innerPixels
        for index in first..<boxes.count {
            var paintedBox = boxes[index]
            if let clip, let innerPixels {
                guard let clipped = paintedBox.deviceBox.clipped(to: clip) else { continue }
                paintedBox.deviceBox = clipped
                paintedBox.unclippedPixels = paintedBox.unclippedPixels?.intersection(innerPixels) ?? innerPixels
            }
            paintedBox.position = position
            paintedBox.opacity *= opacity
            boxes[end] = paintedBox
            end += 1
        }
        drop(from: end)
    }

    func drop(from first: Int) { boxes.removeLast(boxes.count - first) }

    /// Closes the remaining seams, and inserts all patches into the finished display list.
    func finish(_ list: DisplayList) {
        closeSeams(from: 0, in: list, canvas: 0)
        drop(from: 0)
        guard !patches.isEmpty else { return }
        let commands = list.commands
        var unmoved = commands.count
        for patch in patches { commands.append(patch.command) }
        // The list is filled from its end, so that each command moves once, to a place that is already free.
        let keys = patches.map { ($0.position, $0.painter) }
        let order = keys.indices.sorted { keys[$0] < keys[$1] }
        for rank in order.indices.reversed() {
            let patch = patches[order[rank]]
            for index in (patch.position..<unmoved).reversed() { commands[index + rank + 1] = commands[index] }
            commands[patch.position + rank] = patch.command
            unmoved = patch.position
        }
        patches.removeAll(keepingCapacity: true)
    }

    private func patch(
        _ shape: CoverageShape, in bounds: PixelRect, under paintedBox: PaintedBox, list: DisplayList, canvas: Int
    ) {
        let painter = list.commands[paintedBox.command]
        guard let source = list.source(of: painter) else { return }
        var hash = ContentHash()
        hash.add(bits: painter.contentHash)
        hash.add(PackedRect(bounds))
        hash.add(shape)
        let command = list.makeCommand(.paint(shape, source), bounds: bounds, canvas: canvas, contentHash: hash)
        patches.append((paintedBox.position, paintedBox.command, command))
    }
}
