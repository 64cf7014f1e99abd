import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// A score as a group of animations for each of its layers.
struct CoreAnimationCode {
    private static let keyPaths: [Property: String] = [
        .x: "position.x", .y: "position.y", .width: "bounds.size.width", .height: "bounds.size.height",
        .translateX: "transform.translation.x", .translateY: "transform.translation.y", .scale: "transform.scale",
        .scaleX: "transform.scale.x", .scaleY: "transform.scale.y", .rotate: "transform.rotation.z",
        .rotateX: "transform.rotation.x",
        .rotateY: "transform.rotation.y", .opacity: "opacity", .radius: "cornerRadius", .fill: "backgroundColor",
        .borderWidth: "borderWidth",
        .borderColor: "borderColor", .shadowRadius: "shadowRadius", .shadowColor: "shadowColor",
        .strokeStart: "strokeStart",
        .strokeEnd: "strokeEnd", .strokeWidth: "lineWidth", .strokeColor: "strokeColor",
        .strokeDashOffset: "lineDashPhase", .z: "zPosition",
    ]

    let code: Code
    let score: Score

    func write() {
        let type = code.identifier(score.name + (score.name.hasSuffix("sequence") ? "" : " keyframes"), isType: true)
        code.line()
        code.comment(score.notes)
        guard !score.isDriven else {
            return code.block("enum \(type)") {
                code.swiftRamps(score.ramps, in: type, color: "UIColor", alpha: "alpha")
            }
        }
        let lanes = score.lanes.filter { lane in
            let count = lane.property.definition.kind.holdsColors ? 4 : 1
            return Self.keyPaths[lane.property] != nil
                && lane.stretches.allSatisfy { $0.from.count == count && $0.to.count == count }
        }
        let lost = score.lanes.filter { lane in
            !lanes.contains { $0.layer == lane.layer && $0.property == lane.property }
        }
        code.comment(
            lost.map { "Not expressed: the \($0.property.key) of \($0.layer), which is no one value of a CALayer." })
        code.comment(
            lanes.filter(\.overlaps).map {
                "Not expressed: the steps of \($0.layer).\($0.property.key) overlap, and here each starts from rest."
            })
        guard !lanes.isEmpty else { return }
        code.need(Self.changes)
        let isSized = lanes.contains { $0.property == .width || $0.property == .height }
        code.comment(
            "Add each to its view's layer."
                + (isSized ? " A size changes about the anchorPoint, and in the scene from the top left." : ""))
        code.block("enum \(type)") { for own in lanes.grouped(by: { $0.layer == $1.layer }) { write(own, in: type) } }
    }

    private func write(_ lanes: [Score.Lane], in space: String) {
        let stretches = lanes.flatMap(\.stretches)
        let takesIndex = lanes.contains(where: \.isStaggered) || (score.takesIndex && score.delay != .number(0))
        let end = Score.Stretch.formula(
            max(stretches.map(\.end).max() ?? 0, score.length), stretches.map(\.stagger).max() ?? 0)
        code.line()
        code.block(
            "static func \(code.identifier(lanes[0].layer, space: space))(\(takesIndex ? "index: Int" : "")) -> CAAnimation"
        ) {
            code.line("var changes = LayerChanges()")
            for lane in lanes {
                for stretch in lane.stretches {
                    let from = lane.overlaps ? lane.value(at: stretch.start - 1e-9) : stretch.from
                    let pace =
                        switch stretch.timing.easing {
                        case .curve(let curve): ".curve(\(curve.points))"
                        case .spring(let spring):
                            ".spring(stiffness: \(spring.stiffness.short), damping: \(spring.damping.short))"
                        }
                    code.line(
                        "changes.add(\"\(Self.keyPaths[lane.property] ?? "")\", from: \(value(from, of: lane)), to: \(value(stretch.to, of: lane)), at: \(stretch.begins.spelled(in: .swift)), duration: \(stretch.timing.duration.short), \(pace))"
                    )
                }
            }
            code.line(
                "return changes.group(duration: \(score.repeats ? score.length.short : end.spelled(in: .swift)), delay: \(score.delay.spelled(in: .swift)), loops: \(score.loops.isFinite ? score.loops.short : ".infinity"), autoreverses: \(score.autoreverses), holds: \(score.holds))"
            )
        }
    }

    private func value(_ parts: [Double], of lane: Score.Lane) -> String {
        switch lane.property {
        case _ where parts.count == 4:
            return code.swiftLiteral(
                .color(Color(premultiplied: PremultipliedColor(parts))), color: "UIColor", alpha: "alpha") + ".cgColor"
        case .rotate, .rotateX, .rotateY: return "\(parts[0].short) * Double.pi / 180"
        // A layer's position is that of its anchor.
        case .x: return (parts[0] + (lane.resting[.width]?[0] ?? 0) * (lane.resting[.anchor]?[0] ?? 0.5)).short
        case .y: return (parts[0] + (lane.resting[.height]?[0] ?? 0) * (lane.resting[.anchor]?[1] ?? 0.5)).short
        default: return parts[0].short
        }
    }

    private static let changes: String = """
        /// Gathers what happens to one layer. Of two changes to one key path, the later takes over when it begins.
        struct LayerChanges {
            enum Pace {
                case curve(Float, Float, Float, Float)
                case spring(stiffness: CGFloat, damping: CGFloat)
            }

            private var animations: [CABasicAnimation] = []

            mutating func add(_ keyPath: String, from: Any, to: Any, at start: TimeInterval, duration: TimeInterval, _ pace: Pace) {
                let animation: CABasicAnimation
                switch pace {
                case .curve(let x1, let y1, let x2, let y2):
                    animation = CABasicAnimation(keyPath: keyPath)
                    animation.timingFunction = CAMediaTimingFunction(controlPoints: x1, y1, x2, y2)
                case .spring(let stiffness, let damping):
                    let spring = CASpringAnimation(keyPath: keyPath)
                    (spring.mass, spring.stiffness, spring.damping, spring.allowsOverdamping) = (1, stiffness, damping, true)
                    animation = spring
                }
                (animation.fromValue, animation.toValue) = (from, to)
                // A duration of 0 would stand for the default one.
                (animation.beginTime, animation.duration) = (start, max(duration, 0.0001))
                animation.fillMode = animations.contains { $0.keyPath == keyPath } ? .forwards : .both
                animations.append(animation)
            }

            func group(duration: TimeInterval, delay: TimeInterval, loops: Float, autoreverses: Bool, holds: Bool) -> CAAnimation {
                let group = CAAnimationGroup()
                group.animations = animations
                (group.beginTime, group.duration) = (CACurrentMediaTime() + delay, duration)
                (group.repeatCount, group.autoreverses) = (loops, autoreverses)
                (group.fillMode, group.isRemovedOnCompletion) = (.both, !holds)
                return group
            }
        }
        """
}
