/// The place in a file where a timing is written. The loader supplies it, for editing.
package protocol TimingSource: AnyObject, Sendable {
    var location: Location { get }
}
