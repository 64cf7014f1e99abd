/// An error in a scene, or an invalid call.
public struct LaminaError: Error, CustomStringConvertible {
    /// The error message. For an error in a scene it begins `FILE:LINE:COLUMN: error:`, as the `lamina` program prints
    /// it.
    public let description: String

    init(_ description: String) { self.description = description }
}
