// What hand-off calls of UIKit and Core Animation, as Apple documents it for iOS 17. Nothing here does anything.
@_exported import Foundation

/// Linux has no selectors, so the test writes this in place of `#selector`.
public struct Selector { public init<Sender>(_ method: @MainActor (Sender) -> Void) {} }

public struct CGVector { public static var zero: CGVector { CGVector() } }
public final class CGColor {}

public struct CGAffineTransform {
    public static var identity: CGAffineTransform { fatalError() }
    public init(translationX: CGFloat, y: CGFloat) {}
    public func rotated(by angle: CGFloat) -> CGAffineTransform { self }
    public func scaledBy(x: CGFloat, y: CGFloat) -> CGAffineTransform { self }
}

public enum UIUserInterfaceStyle { case unspecified, light, dark }
public final class UITraitCollection { public let userInterfaceStyle: UIUserInterfaceStyle = .light }

public final class UIColor: Sendable {
    public static var black: UIColor { fatalError() }
    public var cgColor: CGColor { fatalError() }
    public init(red: CGFloat, green: CGFloat, blue: CGFloat, alpha: CGFloat) {}
    public init(dynamicProvider: @escaping (UITraitCollection) -> UIColor) {}
}

public enum CALayerCornerCurve { case circular, continuous }

public final class CALayer {
    public var cornerRadius: CGFloat = 0
    public var cornerCurve: CALayerCornerCurve = .circular
}

// swift-format-ignore: AlwaysUseLowerCamelCase
public func CACurrentMediaTime() -> TimeInterval { 0 }
public enum CAMediaTimingFillMode { case forwards, backwards, both, removed }
public final class CAMediaTimingFunction {
    public init(controlPoints c1x: Float, _ c1y: Float, _ c2x: Float, _ c2y: Float) {}
}

public class CAAnimation {
    public var beginTime: TimeInterval = 0
    public var duration: TimeInterval = 0
    public var repeatCount: Float = 0
    public var autoreverses: Bool = false
    public var fillMode: CAMediaTimingFillMode = .removed
    public var isRemovedOnCompletion: Bool = true
    public var timingFunction: CAMediaTimingFunction?
    public init() {}
}

public final class CAAnimationGroup: CAAnimation { public var animations: [CAAnimation]? }

public class CABasicAnimation: CAAnimation {
    public var keyPath: String?
    public var fromValue: Any?
    public var toValue: Any?
    public init(keyPath: String?) {}
}

public final class CASpringAnimation: CABasicAnimation {
    public var mass: CGFloat = 1
    public var stiffness: CGFloat = 100
    public var damping: CGFloat = 10
    public var allowsOverdamping: Bool = false
}

public final class CADisplayLink {
    public let timestamp: TimeInterval = 0
    public let targetTimestamp: TimeInterval = 0
    public init(target: Any, selector: Selector) {}
    public func add(to runloop: RunLoop, forMode mode: RunLoop.Mode) {}
    public func invalidate() {}
}

@MainActor public class UIView {
    public enum AnimationCurve { case easeInOut, easeIn, easeOut, linear }

    public var frame: CGRect = .zero
    public var bounds: CGRect = .zero
    public var transform: CGAffineTransform = .identity
    public var alpha: CGFloat = 1
    public var isHidden: Bool = false
    public var clipsToBounds: Bool = false
    public var backgroundColor: UIColor?
    public let layer: CALayer = CALayer()
    public var superview: UIView? { nil }
    public init() {}
    public func addSubview(_ view: UIView) {}
    public func removeFromSuperview() {}
    public func addGestureRecognizer(_ recognizer: UIGestureRecognizer) {}
    public func snapshotView(afterScreenUpdates: Bool) -> UIView? { nil }
    public func convert(_ rect: CGRect, from view: UIView?) -> CGRect { rect }
    public class func animateKeyframes(
        withDuration: TimeInterval, delay: TimeInterval, animations: @escaping () -> Void
    ) {}
    public class func addKeyframe(
        withRelativeStartTime: Double, relativeDuration: Double, animations: @escaping () -> Void
    ) {}
}

public final class UIScrollView: UIView {
    public enum DecelerationRate { case normal, fast }

    public var isPagingEnabled: Bool = false
    public var decelerationRate: DecelerationRate = .normal
}

@MainActor public class UIGestureRecognizer {
    public enum State { case possible, began, changed, ended, cancelled, failed }

    public var state: State = .possible
    public var view: UIView? { nil }
    public init(target: Any?, action: Selector?) {}
}

public final class UIPanGestureRecognizer: UIGestureRecognizer {
    public func translation(in view: UIView?) -> CGPoint { .zero }
    public func velocity(in view: UIView?) -> CGPoint { .zero }
}

@MainActor public protocol UITimingCurveProvider {}
public final class UICubicTimingParameters: UITimingCurveProvider {
    public init(controlPoint1: CGPoint, controlPoint2: CGPoint) {}
}

public final class UISpringTimingParameters: UITimingCurveProvider {
    public init(mass: CGFloat, stiffness: CGFloat, damping: CGFloat, initialVelocity: CGVector) {}
}

public enum UIViewAnimatingPosition { case end, start, current }

@MainActor public final class UIViewPropertyAnimator {
    public init(duration: TimeInterval, timingParameters: any UITimingCurveProvider) {}
    public init(duration: TimeInterval, curve: UIView.AnimationCurve, animations: (() -> Void)? = nil) {}
    public func addAnimations(_ animation: @escaping () -> Void) {}
    public func addCompletion(_ completion: @escaping (UIViewAnimatingPosition) -> Void) {}
    public func startAnimation(afterDelay delay: TimeInterval) {}
}

@MainActor public class UIViewController { public var view: UIView { fatalError() } }
public final class UINavigationController: UIViewController { public enum Operation { case none, push, pop } }
public enum UITransitionContextViewControllerKey { case from, to }

@MainActor public protocol UIViewControllerContextTransitioning: AnyObject {
    var containerView: UIView { get }
    var transitionWasCancelled: Bool { get }
    func viewController(forKey key: UITransitionContextViewControllerKey) -> UIViewController?
    func finalFrame(for controller: UIViewController) -> CGRect
    func completeTransition(_ didComplete: Bool)
}

@MainActor public protocol UIViewControllerAnimatedTransitioning: NSObjectProtocol {
    func transitionDuration(using context: (any UIViewControllerContextTransitioning)?) -> TimeInterval
    func animateTransition(using context: any UIViewControllerContextTransitioning)
}

@MainActor public protocol UISheetPresentationControllerDetentResolutionContext {
    var maximumDetentValue: CGFloat { get }
}

@MainActor public final class UISheetPresentationController {
    @MainActor public final class Detent {
        public struct Identifier {}

        public var identifier: Identifier { Identifier() }
        public static func large() -> Detent { Detent() }
        public static func custom(
            identifier: Identifier? = nil,
            resolver: @escaping (any UISheetPresentationControllerDetentResolutionContext) -> CGFloat?
        ) -> Detent { Detent() }
    }

    public var detents: [Detent] = []
    public var selectedDetentIdentifier: Detent.Identifier?
}
