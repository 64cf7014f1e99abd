/// An edit to a source file that fixes what a diagnostic reports.
package struct FixIt: Sendable {
    package let title: String
    package let file: SourceFile
    package let bytes: Range<Int>
    package let text: String

    package init(title: String, file: SourceFile, bytes: Range<Int>, text: String) {
        self.title = title
        self.file = file
        self.bytes = bytes
        self.text = text
    }
}
