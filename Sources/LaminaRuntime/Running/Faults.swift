import LaminaGraphics
import LaminaScene

/// What has gone wrong in a run, until it is taken to be told.
final class Faults {
    private var failure: Diagnostic?
    private var warnings: [Diagnostic] = []
    private var checkedSubjects: Set<String> = []

    /// Only the first counts, as others may follow from it.
    func note(_ diagnostic: Diagnostic, at time: Time) {
        guard failure == nil else { return }
        failure = diagnostic
        if time > .zero { failure?.message += " (at \(time.seconds.formatted)s)" }
    }

    func warnOnce(about subject: String, _ check: () -> Diagnostic?) {
        if checkedSubjects.insert(subject).inserted, let warning = check() { warnings.append(warning) }
    }

    func takeFailure() -> Diagnostic? {
        defer { failure = nil }
        return failure
    }

    func takeWarnings() -> [Diagnostic] {
        defer { warnings = [] }
        return warnings
    }
}
