// What hand-off calls of SwiftUI, as Apple documents it for iOS 17. Nothing here does anything.
@_exported import UIKit

@MainActor @preconcurrency public protocol View {
    associatedtype Body: View
    @ViewBuilder var body: Body { get }
}

extension Never: View { public var body: Never { fatalError() } }

@resultBuilder public struct ViewBuilder {
    public static func buildBlock<Content: View>(_ content: Content) -> Content { content }
}

public struct EmptyView: View {
    nonisolated public init() {}
    public var body: Never { fatalError() }
}

@MainActor @preconcurrency public protocol ViewModifier {
    associatedtype Body: View
    typealias Content = EmptyView
    @ViewBuilder func body(content: Content) -> Body
}

extension View {
    nonisolated public func modifier<Modifier>(_ modifier: Modifier) -> some View { EmptyView() }
    nonisolated public func overlay(_ overlay: some View) -> some View { EmptyView() }
    nonisolated public func allowsHitTesting(_ enabled: Bool) -> some View { EmptyView() }
    nonisolated public func blur(radius: CGFloat, opaque: Bool = false) -> some View { EmptyView() }
    nonisolated public func opacity(_ opacity: Double) -> some View { EmptyView() }
    nonisolated public func scaleEffect(x: CGFloat = 1, y: CGFloat = 1) -> some View { EmptyView() }
    nonisolated public func rotationEffect(_ angle: Angle) -> some View { EmptyView() }
    nonisolated public func offset(x: CGFloat = 0, y: CGFloat = 0) -> some View { EmptyView() }
    nonisolated public func gesture(_ gesture: some Gesture) -> some View { EmptyView() }
    nonisolated public func scrollTargetBehavior(_ behavior: some ScrollTargetBehavior) -> some View { EmptyView() }
    nonisolated public func presentationDetents(_ detents: Set<PresentationDetent>) -> some View { EmptyView() }
    nonisolated public func matchedGeometryEffect(id: some Hashable, in namespace: Namespace.ID) -> some View {
        EmptyView()
    }
}

public struct Color: Sendable {
    public struct Resolved: Animatable, Sendable {
        public var animatableData: Double = 0
        public init(red: Float, green: Float, blue: Float, opacity: Float = 1) {}
    }

    public static var black: Color { fatalError() }
    public init(red: Double, green: Double, blue: Double, opacity: Double = 1) {}
    public init(uiColor: UIColor) {}
    public func opacity(_ opacity: Double) -> Color { self }
}

extension Color: View { public var body: Never { fatalError() } }

public struct Angle { public static func degrees(_ degrees: Double) -> Angle { Angle() } }
public struct UnitPoint { public init(x: CGFloat, y: CGFloat) {} }
public struct Namespace { public struct ID {} }
public struct Spring { public init(response: Double, dampingRatio: Double) {} }

public struct UnitCurve {
    public static var linear: UnitCurve { UnitCurve() }
    public static func bezier(startControlPoint: UnitPoint, endControlPoint: UnitPoint) -> UnitCurve { UnitCurve() }
}

public struct PresentationDetent: Hashable {
    public static var large: PresentationDetent { PresentationDetent() }
    public static func fraction(_ fraction: CGFloat) -> PresentationDetent { PresentationDetent() }
}

public protocol ScrollTargetBehavior {}
public struct PagingScrollTargetBehavior: ScrollTargetBehavior {}
extension ScrollTargetBehavior where Self == PagingScrollTargetBehavior { public static var paging: Self { Self() } }

public struct Animation: Sendable {
    public static func linear(duration: TimeInterval) -> Animation { Animation() }
    public static func timingCurve(
        _ p1x: Double, _ p1y: Double, _ p2x: Double, _ p2y: Double, duration: TimeInterval = 0.35
    ) -> Animation { Animation() }
    public static func spring(response: Double = 0.5, dampingFraction: Double = 0.825) -> Animation { Animation() }
    public func delay(_ delay: TimeInterval) -> Animation { self }
    public func repeatCount(_ repeatCount: Int, autoreverses: Bool = true) -> Animation { self }
    public func repeatForever(autoreverses: Bool = true) -> Animation { self }
}

public func withAnimation<Result>(_ animation: Animation?, _ body: () throws -> Result) rethrows -> Result {
    try body()
}

public struct AnyTransition {
    public static var identity: AnyTransition { AnyTransition() }
    public static func modifier<Modifier: ViewModifier>(active: Modifier, identity: Modifier) -> AnyTransition {
        AnyTransition()
    }
    public static func asymmetric(insertion: AnyTransition, removal: AnyTransition) -> AnyTransition { AnyTransition() }
    public func animation(_ animation: Animation?) -> AnyTransition { self }
    public func combined(with other: AnyTransition) -> AnyTransition { self }
}

@propertyWrapper public struct Binding<Value> {
    public init(get: @escaping () -> Value, set: @escaping (Value) -> Void) {}
    public var wrappedValue: Value {
        get { fatalError() }
        nonmutating set {}
    }
}

@propertyWrapper public struct State<Value> {
    public init(wrappedValue: Value) {}
    public var wrappedValue: Value {
        get { fatalError() }
        nonmutating set {}
    }
}

@MainActor @preconcurrency public protocol Gesture { associatedtype Value }

extension Gesture {
    public func onChanged(_ action: @escaping (Value) -> Void) -> Self where Value: Equatable { self }
    public func onEnded(_ action: @escaping (Value) -> Void) -> Self { self }
}

public enum CoordinateSpace { case global, local }

public struct DragGesture: Gesture {
    public struct Value: Equatable {
        public let translation: CGSize
        public let velocity: CGSize
    }

    public init(minimumDistance: CGFloat = 10, coordinateSpace: CoordinateSpace = .local) {}
}

public protocol VectorArithmetic {}

public protocol Animatable {
    associatedtype AnimatableData: VectorArithmetic
    var animatableData: AnimatableData { get set }
}

extension Double: VectorArithmetic {}
extension CGFloat: VectorArithmetic, Animatable {
    public var animatableData: CGFloat {
        get { self }
        set { self = newValue }
    }
}

public struct AnimatablePair<First: VectorArithmetic, Second: VectorArithmetic>: VectorArithmetic {
    public var first: First
    public var second: Second
    public init(_ first: First, _ second: Second) { (self.first, self.second) = (first, second) }
}

extension AnimatablePair: Sendable where First: Sendable, Second: Sendable {}

public protocol Keyframes<Value> { associatedtype Value }
public protocol KeyframeTrackContent<Value> { associatedtype Value: Animatable }
public struct CombinedKeyframes<Value>: Keyframes {}
public struct CombinedContent<Value: Animatable>: KeyframeTrackContent {}

@resultBuilder public struct KeyframesBuilder<Value> {
    public static func buildExpression<Content: Keyframes<Value>>(_ content: Content) -> Content { content }
    public static func buildPartialBlock<Content: Keyframes<Value>>(first: Content) -> Content { first }
    public static func buildPartialBlock(accumulated: some Keyframes<Value>, next: some Keyframes<Value>)
        -> CombinedKeyframes<Value>
    { CombinedKeyframes() }
}

@resultBuilder public struct KeyframeTrackContentBuilder<Value: Animatable> {
    public static func buildExpression<Content: KeyframeTrackContent<Value>>(_ content: Content) -> Content { content }
    public static func buildPartialBlock<Content: KeyframeTrackContent<Value>>(first: Content) -> Content { first }
    public static func buildPartialBlock(
        accumulated: some KeyframeTrackContent<Value>, next: some KeyframeTrackContent<Value>
    ) -> CombinedContent<Value> {
        CombinedContent()
    }
}

public struct KeyframeTrack<Value, Part, Content: KeyframeTrackContent<Part>>: Keyframes {
    public init(_ keyPath: WritableKeyPath<Value, Part>, @KeyframeTrackContentBuilder<Part> content: () -> Content) {}
}

public struct LinearKeyframe<Value: Animatable>: KeyframeTrackContent {
    public init(_ to: Value, duration: TimeInterval, timingCurve: UnitCurve = .linear) {}
}

public struct SpringKeyframe<Value: Animatable>: KeyframeTrackContent {
    public init(_ to: Value, duration: TimeInterval? = nil, spring: Spring, startVelocity: Value? = nil) {}
}

public struct MoveKeyframe<Value: Animatable>: KeyframeTrackContent { public init(_ to: Value) {} }

public struct KeyframeTimeline<Value> {
    public init(initialValue: Value, @KeyframesBuilder<Value> content: () -> some Keyframes<Value>) {}
    public func value(time: Double) -> Value { fatalError() }
}
