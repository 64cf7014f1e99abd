/// The operating system whose navigation and scrolling a scene imitates.
package enum Platform: String, CaseIterable, Sendable {
    case ios, ios26, android

    /// The name of the transition that a push takes by default.
    package var pushTransition: String { rawValue }
    /// True if a pull past a scroller's end stretches the content, instead of moving it on a rubber band.
    package var stretchesOverscroll: Bool { self == .android }
    /// True if a swipe from either side closes whatever a drag can close.
    package var goesBackFromSides: Bool { self == .android }
    /// True if a swipe goes back from anywhere on a screen, and not only from its edge.
    package var goesBackFromContent: Bool { self == .ios26 }
}
