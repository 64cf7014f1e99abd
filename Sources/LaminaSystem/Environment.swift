internal import FoundationEssentials

package enum Environment {
    /// Nil if the variable is not set, or is empty.
    package static func value(of name: String) -> String? {
        let value = ProcessInfo.processInfo.environment[name]
        return value == "" ? nil : value
    }
}
