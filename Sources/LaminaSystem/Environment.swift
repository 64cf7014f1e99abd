internal import FoundationEssentials

/// The process's environment variables.
package enum Environment {
    /// Returns the variable's value, or nil if it is unset or empty.
    package static func value(of name: String) -> String? {
        let value = ProcessInfo.processInfo.environment[name]
        return value == "" ? nil : value
    }
}
