// Embedded Swift's `Array` has an `AnyObject` of its own, which would hide the usual one.
extension Array where Element: Swift.AnyObject {
    /// Calls `body` on each element without retaining it. Reference counting would often cost more than `body` itself.
    @inline(__always) package func forEachBorrowed(_ body: (Element) -> Void) {
        withUnsafeBytes { bytes in
            for element in bytes.assumingMemoryBound(to: Unmanaged<Element>.self) {
                element._withUnsafeGuaranteedRef(body)
            }
        }
    }
}
