import LaminaGraphics
import LaminaModel

/// The hooks by which a feature changes how a scroller measures and places its content.
protocol ScrollHooks: AnyObject, Sendable {
    /// True if the feature scales the content of the scrollers that it applies to.
    var scalesContent: Bool { get }
    func contentScale(of scrolling: Scrolling) -> Double?
    /// Returns the scroll offset for as long as the feature controls it.
    func offset(of scrolling: Scrolling, along axis: Axis) -> Double?
    /// Tells the feature that the scroller has begun a movement of its own from the displayed offset.
    func didBeginMoving(_ scrolling: Scrolling)
    /// Returns extra space after the bottom of the content.
    func bottomInset(of scrolling: Scrolling) -> Double?
    /// Returns a position up to which the content counts as reaching, wherever the children are.
    func minimumContentEnd(of scrolling: Scrolling, along axis: Axis) -> Double?
}

extension ScrollHooks {
    var scalesContent: Bool { false }
    func contentScale(of scrolling: Scrolling) -> Double? { nil }
    func offset(of scrolling: Scrolling, along axis: Axis) -> Double? { nil }
    func didBeginMoving(_ scrolling: Scrolling) {}
    func bottomInset(of scrolling: Scrolling) -> Double? { nil }
    func minimumContentEnd(of scrolling: Scrolling, along axis: Axis) -> Double? { nil }
}
