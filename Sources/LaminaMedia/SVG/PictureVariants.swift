import LaminaGraphics
import LaminaSystem

/// Keeps the versions of a drawing in other colours, so that a still frame draws none of them again.
final class PictureVariants: Sendable {
    private let pictures: Lock<Cache<String, Picture>> = Lock(Cache(budget: 64))

    func picture(named name: String, orMake make: () -> Picture) -> Picture {
        if let known = pictures.withLock({ $0.find(name) }) { return known }
        let picture = make()
        pictures.withLock { $0.keep(picture, for: name) }
        return picture
    }
}
