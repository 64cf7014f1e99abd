import LaminaGraphics
import LaminaRuntime
import LaminaScene

/// Drags, scrollers and shared elements in CSS.
struct CSSGestures {
    let code: Code
    let classes: CSSClasses
    /// The screen's.
    let size: Size

    /// Gives the names of its scroll timelines.
    func write(_ gesture: LayerGesture, named name: String) -> [String] {
        let selector = code.identifier(name)
        let variables = gesture.axes.map { "--\(selector)-\($0.letter)" }
        code.line()
        code.comment(gesture.notes)
        switch gesture.kind {
        case .drag(_, _, let moves):
            code.comment(
                "CSS cannot drag. Put .\(selector) around all that follows, and let a script set \(variables.joined(separator: " and ")) there."
            )
            for variable in variables { code.line(Self.registered(variable)) }
            code.comment(
                "The script plays the release too, as what follows takes no notice of a transition. Its spring has a mass of 1."
            )
            code.block(".\(selector)") {
                code.line(
                    "--release-stiffness: \(gesture.release.stiffness.short);\n--release-damping: \(gesture.release.damping.short);"
                )
                code.comment(Timing(spring: gesture.release).summary)
            }
            let shifts = Axis.allCases.map {
                gesture.axes.contains($0) ? "calc(var(--\(selector)-\($0.letter)) * 1px)" : "0"
            }
            if moves {
                code.block(".\(code.identifier(name + " offset"))") {
                    code.line("transform: translate(\(shifts.joined(separator: ", ")));")
                }
            }
            writeFollowers(of: gesture, named: name, selector: selector, isScrolled: false)
        case .scroll(let isPaged, _):
            code.block(".\(selector)") {
                code.line(
                    "scroll-timeline: \(zip(variables, gesture.axes).map { "\($0) \($1.letter)" }.joined(separator: ", "));"
                )
                if isPaged {
                    code.line(
                        "scroll-snap-type: \(gesture.axes.count == 1 ? gesture.axes[0].letter : "both") mandatory;")
                }
            }
            if isPaged {
                code.comment(
                    "Not expressed: a browser turns a page by its own timing, and not by this \(Timing(spring: gesture.release).summary)."
                )
                code.block(".\(selector) > *") { code.line("scroll-snap-align: start;\nscroll-snap-stop: always;") }
            }
            let early = gesture.followers.filter { $0.ranges?.inputs[0] ?? 0 < 0 }.map(\.title)
            if !early.isEmpty {
                code.comment(
                    "Not expressed: what happens in a pull past the start, to \(early.joined(separator: ", ")).")
            }
            writeFollowers(of: gesture, named: name, selector: selector, isScrolled: true)
            return variables
        case .sheet: code.comment("Not expressed: CSS has no sheets.")
        }
        return []
    }

    static func registered(_ variable: String) -> String {
        "@property \(variable) { syntax: \"<number>\"; inherits: true; initial-value: 0; }"
    }

    /// A paused animation stands wherever its delay puts it.
    static func delay(by variable: String, over span: ClosedRange<Double>) -> String {
        "calc((var(\(variable)) - \(span.lowerBound.short)) / \((span.upperBound - span.lowerBound).short) * -1s)"
    }

    private func writeFollowers(of gesture: LayerGesture, named name: String, selector: String, isScrolled: Bool) {
        for followers in gesture.followers.grouped(by: { $0.node == $1.node }) {
            let runs = followers.grouped { $0.axis == $1.axis }.map { own in
                let variable = "--\(selector)-\(own[0].axis.letter)"
                let ranges = own.compactMap { follower in
                    follower.ranges.map { (property: follower.property, ranges: $0) }
                }
                let (moves, span) = ranges.moves(from: isScrolled ? 0 : -.infinity)
                return isScrolled
                    ? CSSRule.Run(
                        moves: moves, timeline: (variable, "\(span.lowerBound.short)px \(span.upperBound.short)px"))
                    : CSSRule.Run(moves: moves, delay: Self.delay(by: variable, over: span), clock: "both paused")
            }
            let both = followers.grouped { $0.property == $1.property }.filter { $0.count > 1 }
            code.comment(both.map { "Not expressed: \($0[0].title) follows both axes, and here only y." })
            let owner = CSSRule.Owner(layer: followers[0].template, source: name)
            CSSRule(code: code, classes: classes, size: size, resting: followers[0].resting)
                .write(runs, named: "\(name) \(followers[0].layer)", for: owner)
        }
    }

    func write(_ share: Sheet.Share) {
        let name = code.identifier(share.name)
        code.line()
        code.comment(
            share.notes + [
                "Give the class to the one element on show, and change the page in document.startViewTransition."
            ])
        code.block(".\(name)") { code.line("view-transition-name: \(name);") }
        code.block("::view-transition-group(\(name))") {
            code.line(
                "animation-duration: \(share.timing.duration.short)s;\nanimation-timing-function: \(StyleSheet.easing(share.timing));"
            )
            if share.timing.delay != 0 { code.line("animation-delay: \(share.timing.delay.short)s;") }
        }
    }
}
