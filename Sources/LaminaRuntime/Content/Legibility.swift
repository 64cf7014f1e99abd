import LaminaGraphics
import LaminaScene

/// Text is black unless it is given a colour, but iOS's backgrounds turn black in the dark. A scene that was written in
/// the light then seems empty on a phone.
struct Legibility {
    let node: Node

    func warnIfBlackOnBlack() {
        guard node.isDark, node.owner(of: .color) == nil, node.state.spans.isEmpty else { return }
        let location = node.template.location
        node.world.faults.warnOnce(about: "the colour at \(location.file.path):\(location.line)") {
            let hasWords = node.text(.text)?.contains { $0.isLetter || $0.isNumber } == true
            guard hasWords, !location.file.isBuiltIn, node.moment.unnoticed({ isOnBlack }) else { return nil }
            return Diagnostic(
                "in the dark, this text is black on black", at: location,
                mend: "Write 'color: label' on it, or on a layer around it.", severity: .warning)
        }
    }

    /// Goes by the fills around it, and not by siblings.
    private var isOnBlack: Bool {
        let fill = node.lineage.lazy.compactMap { $0.color(.fill) }.first { $0.w > 0.5 }
        let behind = fill ?? node.world.scene.background.color(in: node.world.root).premultiplied
        return behind.w > 0.5 && max(behind.x, behind.y, behind.z) < 0.2
    }
}
