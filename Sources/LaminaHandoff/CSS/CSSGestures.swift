import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates CSS for drags, scroll views and shared elements.
struct CSSGestures {
    let code: CodeWriter
    let classes: CSSClassRegistry
    /// The size of the screen, in points.
    let screenSize: Size

    /// Writes a gesture's rules and returns the names of its scroll timelines.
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
            for variable in variables { code.line(Self.propertyRegistration(variable)) }
            code.comment(
                "The script plays the release too, as what follows takes no notice of a transition. Its spring has a mass of 1."
            )
            code.block(".\(selector)") {
                code.line(
                    "--release-stiffness: \(gesture.releaseSpring.stiffness.short);\n--release-damping: \(gesture.releaseSpring.damping.short);"
                )
                code.comment(Timing(spring: gesture.releaseSpring).summary)
            }
            let shifts = Axis.allCases.map {
                gesture.axes.contains($0) ? "calc(var(--\(selector)-\($0.letter)) * 1px)" : "0"
            }
            if moves {
                code.block(".\(code.identifier(name + " offset"))") {
                    code.line("transform: translate(\(shifts.joined(separator: ", ")));")
                }
            }
            writeDrivenProperties(of: gesture, named: name, selector: selector, isScrolled: false)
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
                    "Not expressed: a browser turns a page by its own timing, and not by this \(Timing(spring: gesture.releaseSpring).summary)."
                )
                code.block(".\(selector) > *") { code.line("scroll-snap-align: start;\nscroll-snap-stop: always;") }
            }
            let early = gesture.drivenProperties.filter { $0.mapping?.inputs[0] ?? 0 < 0 }.map(\.title)
            if !early.isEmpty {
                code.comment(
                    "Not expressed: what happens in a pull past the start, to \(early.joined(separator: ", ")).")
            }
            writeDrivenProperties(of: gesture, named: name, selector: selector, isScrolled: true)
            return variables
        case .sheet: code.comment("Not expressed: CSS has no sheets.")
        }
        return []
    }

    static func propertyRegistration(_ variable: String) -> String {
        "@property \(variable) { syntax: \"<number>\"; inherits: true; initial-value: 0; }"
    }

    /// Returns an `animation-delay` that scrubs a paused one-second animation as the variable moves across `span`.
    static func delay(by variable: String, over span: ClosedRange<Double>) -> String {
        "calc((var(\(variable)) - \(span.lowerBound.short)) / \((span.upperBound - span.lowerBound).short) * -1s)"
    }

    private func writeDrivenProperties(of gesture: LayerGesture, named name: String, selector: String, isScrolled: Bool)
    {
        for drivenProperties in gesture.drivenProperties.grouped(by: { $0.node == $1.node }) {
            let runs = drivenProperties.grouped { $0.axis == $1.axis }.map { onAxis in
                let variable = "--\(selector)-\(onAxis[0].axis.letter)"
                let ranges = onAxis.compactMap { driven in
                    driven.mapping.map { (property: driven.property, ranges: $0) }
                }
                let (animations, span) = ranges.propertyAnimations(from: isScrolled ? 0 : -.infinity)
                return isScrolled
                    ? CSSRule.Run(
                        propertyAnimations: animations,
                        timeline: (variable, "\(span.lowerBound.short)px \(span.upperBound.short)px"))
                    : CSSRule.Run(
                        propertyAnimations: animations, delay: Self.delay(by: variable, over: span),
                        playbackOptions: "both paused")
            }
            let both = drivenProperties.grouped { $0.property == $1.property }.filter { $0.count > 1 }
            code.comment(both.map { "Not expressed: \($0[0].title) follows both axes, and here only y." })
            let owner = CSSRule.Owner(layer: drivenProperties[0].template, source: name)
            CSSRule(code: code, classes: classes, screenSize: screenSize, baseValues: drivenProperties[0].restingValues)
                .write(runs, named: "\(name) \(drivenProperties[0].layer)", for: owner)
        }
    }

    func write(_ element: HandoffModel.SharedElement) {
        let name = code.identifier(element.name)
        code.line()
        code.comment(
            element.notes + [
                "Give the class to the one element on show, and change the page in document.startViewTransition."
            ])
        code.block(".\(name)") { code.line("view-transition-name: \(name);") }
        code.block("::view-transition-group(\(name))") {
            code.line(
                "animation-duration: \(element.timing.duration.short)s;\nanimation-timing-function: \(CSSCode.easing(element.timing));"
            )
            if element.timing.delay != 0 { code.line("animation-delay: \(element.timing.delay.short)s;") }
        }
    }
}
