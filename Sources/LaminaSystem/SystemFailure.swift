/// An error that says why something could not be written or run. The message is a whole sentence without its full stop.
package struct SystemFailure: Error, Sendable {
    package let message: String

    package init(_ message: String) { self.message = message }
}
