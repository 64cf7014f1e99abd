import LaminaGraphics
import LaminaSystem

/// Caches the recoloured versions of a vector image, so that an unchanged frame does not rasterise them again.
final class RecoloredPictureCache: Sendable {
    private let pictures: Lock<Cache<String, Picture>> = Lock(Cache(budget: 64))

    func picture(named name: String, orMake make: () -> Picture) -> Picture {
        if let cached = pictures.withLock({ $0.find(name) }) { return cached }
        let picture = make()
        pictures.withLock { $0.insert(picture, for: name) }
        return picture
    }
}
