import LaminaGraphics
import LaminaModel

/// Collects the errors and warnings of a running scene until the host takes them.
final class RuntimeDiagnostics {
    private var firstError: Diagnostic?
    private var warnings: [Diagnostic] = []
    private var checkedSubjects: Set<String> = []

    /// Records an error. Only the first is kept, because later ones may be its consequences.
    func report(_ diagnostic: Diagnostic, at time: Time) {
        guard firstError == nil else { return }
        firstError = diagnostic
        if time > .zero { firstError?.message += " (at \(time.seconds.formatted)s)" }
    }

    /// Runs `check` the first time that `subject` is seen, and records the warning that it returns, if any.
    func warnOnce(about subject: String, _ check: () -> Diagnostic?) {
        if checkedSubjects.insert(subject).inserted, let warning = check() { warnings.append(warning) }
    }

    func takeError() -> Diagnostic? {
        defer { firstError = nil }
        return firstError
    }

    func takeWarnings() -> [Diagnostic] {
        defer { warnings = [] }
        return warnings
    }
}
