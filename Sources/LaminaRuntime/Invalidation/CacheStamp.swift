import LaminaGraphics
import LaminaModel

/// The validity of one cached value: the time at which it expires, or the reason why it has none.
struct CacheStamp: Equatable {
    /// Something that the value read has changed. Its readers are dirty too, so invalidation can stop here.
    static var dirty: CacheStamp { CacheStamp(bits: 0) }
    /// The value has to be evaluated again, but its readers may still be valid.
    static var stale: CacheStamp { CacheStamp(bits: -1) }
    static var evaluating: CacheStamp { CacheStamp(bits: -2) }
    /// Something that the value read has changed during its evaluation, so it will end up dirty.
    static var evaluatingAndDirty: CacheStamp { CacheStamp(bits: -3) }

    let bits: Int64

    init(bits: Int64) { self.bits = bits }
    init(expiry: Time) { bits = expiry.flicks }

    /// The first time at which the value is no longer valid. It is never positive for a value that is not valid.
    var expiry: Time { Time(flicks: bits) }
    /// True while the value is being evaluated, when a request for it is a dependency cycle.
    var isEvaluating: Bool { bits <= CacheStamp.evaluating.bits }
}
