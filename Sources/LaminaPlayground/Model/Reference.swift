import LaminaGraphics
import LaminaMedia

/// A recording of a real app, which plays on the scene's timeline.
package final class Reference {
    let name: String
    let footage: Footage
    /// The instant of the timeline at which it begins.
    var offset: Time = .zero
    var liesOverScene: Bool = false
    /// When it shows something new.
    let changes: [Time]
    private var shown: (bitmap: Bitmap, picture: Picture)?

    package init(_ footage: Footage, name: String) {
        self.footage = footage
        self.name = name
        changes = zip(footage.frames.dropFirst(), footage.frames).filter { $0.bitmap !== $1.bitmap }.map(\.0.time)
    }

    func picture(at time: Time) -> Picture {
        let bitmap = footage.frame(at: time - offset).bitmap
        let picture = shown?.bitmap === bitmap ? shown?.picture : nil
        let current = picture ?? Picture(source: .pixels(bitmap), size: bitmap.size, isOpaque: true)
        shown = (bitmap, current)
        return current
    }

    func holdsUntil(from time: Time) -> Time {
        changes.dropFirst(changes.partitionIndex { $0 + offset > time }).first.map { $0 + offset } ?? .never
    }
}
