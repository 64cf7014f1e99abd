/// The languages and toolkits for which a scene's motion can be exported as code.
package enum HandoffTarget: String, CaseIterable, Sendable {
    case swiftui, uikit, css, compose, html

    package func code(for model: HandoffModel) -> String {
        switch self {
        case .swiftui: SwiftUICode(model).text
        case .uikit: UIKitCode(model).text
        case .css: CSSCode(model).text
        case .compose: ComposeCode(model).text
        case .html: MotionSpecPage(model).text
        }
    }
}
