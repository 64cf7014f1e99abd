import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates SwiftUI code for drags, scroll views, sheets and shared elements.
struct SwiftUIGestures {
    let code: CodeWriter

    func write(_ gesture: LayerGesture, named name: String) {
        let type = code.identifier(name, isType: true)
        let release = SwiftUICode.animation(Timing(spring: gesture.releaseSpring))
        code.line()
        code.comment(gesture.notes)
        code.block("enum \(type)") {
            switch gesture.kind {
            case .drag(let bounds, let snaps, let moves):
                code.writeSwiftDragRule(of: gesture, bounds: bounds, snaps: snaps)
                code.requireHelper(Self.draggableHelper)
                code.line("static let release: Animation = \(release)")
                code.line()
                code.block("@MainActor static func modifier(offset: Binding<CGPoint>) -> Draggable") {
                    code.line("Draggable(rule: rule, release: release, moves: \(moves), offset: offset)")
                }
                if !gesture.mappings.isEmpty { code.requireHelper(Self.followingHelper) }
            case .scroll(let isPaged, let deceleration):
                if deceleration == .fast, !isPaged { code.comment("Not expressed: SwiftUI has no deceleration rate.") }
                if isPaged {
                    code.comment(
                        "Not expressed: a flung page comes to rest by SwiftUI's own spring. This one is for turning it in code."
                    )
                    code.line("static let turn: Animation = \(release)")
                    code.line(
                        "@MainActor static func paged(_ scrollView: some View) -> some View { scrollView.scrollTargetBehavior(.paging) }"
                    )
                }
                if !gesture.mappings.isEmpty {
                    code.comment(
                        "The offset is 0 at the start: contentOffset plus contentInsets, in onScrollGeometryChange.")
                }
            case .sheet(let detents):
                let sizes = detents.map { $0 == 1 ? ".large" : ".fraction(\($0.short))" }
                code.line(
                    "@MainActor static func resting(_ sheet: some View) -> some View { sheet.presentationDetents([\(sizes.joined(separator: ", "))]) }"
                )
            }
            code.writeSwiftMappings(gesture.mappings, in: type, color: "Color", alpha: "opacity")
        }
    }

    func write(_ element: HandoffModel.SharedElement) {
        let name = code.identifier(element.name, space: "views")
        code.line()
        code.comment(
            element.notes + ["Give it to both views, and change from one to the other in withAnimation(.\(name))."])
        code.line("extension Animation { static let \(name): Animation = \(SwiftUICode.animation(element.timing)) }")
        code.block("extension View") {
            code.block(
                "func \(name)(in namespace: Namespace.ID, key: String = \(code.string(element.ends[0].key))) -> some View"
            ) {
                code.line("matchedGeometryEffect(id: key, in: namespace)")
            }
        }
    }

    private static let draggableHelper: String = """
        /// The release keeps the finger's speed, which SwiftUI tracks in a gesture's changes.
        struct Draggable: ViewModifier {
            let rule: DragRule
            let release: Animation
            let moves: Bool
            @Binding var offset: CGPoint
            @State var origin: CGPoint?

            func body(content: Content) -> some View {
                content
                    .offset(x: moves ? offset.x : 0, y: moves ? offset.y : 0)
                    .gesture(
                        DragGesture(coordinateSpace: .global)
                            .onChanged { drag in
                                let start = origin ?? offset
                                origin = start
                                offset = rule.bounded(CGPoint(x: start.x + drag.translation.width, y: start.y + drag.translation.height))
                            }
                            .onEnded { drag in
                                let velocity = CGPoint(x: drag.velocity.width, y: drag.velocity.height)
                                origin = nil
                                withAnimation(release) { offset = rule.target(from: offset, velocity: velocity) }
                            })
            }
        }
        """

    private static let followingHelper: String = """
        /// Read a drag's ranges inside this, so that they are followed during the release too.
        struct Following<Content: View>: View, Animatable {
            nonisolated var animatableData: AnimatablePair<CGFloat, CGFloat>
            let content: (CGPoint) -> Content

            init(_ offset: CGPoint, @ViewBuilder content: @escaping (CGPoint) -> Content) {
                animatableData = AnimatablePair(offset.x, offset.y)
                self.content = content
            }

            var body: some View { content(CGPoint(x: animatableData.first, y: animatableData.second)) }
        }
        """
}
