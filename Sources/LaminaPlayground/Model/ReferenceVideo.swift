import LaminaGraphics
import LaminaMedia

/// A screen recording of a real app, played in sync with the scene's timeline for comparison.
package final class ReferenceVideo {
    let name: String
    let source: DecodedVideo
    /// The timeline time at which the video starts.
    var offset: Time = .zero
    /// True if the video is drawn translucently over the scene instead of beside it.
    var isOverlaid: Bool = false
    /// The times in the video at which a frame differs from the previous one.
    let changeTimes: [Time]
    private var cached: (bitmap: Bitmap, picture: Picture)?

    package init(_ source: DecodedVideo, name: String) {
        self.source = source
        self.name = name
        changeTimes = zip(source.frames.dropFirst(), source.frames).filter { $0.bitmap !== $1.bitmap }.map(\.0.time)
    }

    func picture(at time: Time) -> Picture {
        let bitmap = source.frame(at: time - offset).bitmap
        let picture = cached?.bitmap === bitmap ? cached?.picture : nil
        let current = picture ?? Picture(source: .pixels(bitmap), size: bitmap.size, isOpaque: true)
        cached = (bitmap, current)
        return current
    }

    /// Returns the next timeline time at which the video's image changes, or `.never`.
    func nextChange(from time: Time) -> Time {
        changeTimes.dropFirst(changeTimes.partitionIndex { $0 + offset > time }).first.map { $0 + offset } ?? .never
    }
}
