/// A rounded box, and the transform that places it among others.
package struct PlacedBox: Equatable, Sendable {
    package let box: RoundedBox
    package let placement: Homography

    package init(_ box: RoundedBox, at placement: Homography) {
        self.box = box
        self.placement = placement
    }
}
