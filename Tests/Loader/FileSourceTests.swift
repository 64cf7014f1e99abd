import LaminaGraphics
import LaminaLoader
import LaminaMedia
import LaminaModel
import LaminaSystem
import LaminaTokens
import TestSupport
import Testing

struct FileSourceTests {
    @Test func anImportIsReadAsTheEditorHasIt() throws {
        let folder = try Folder()
        let tokens = try folder.write("tokens: {wide: 100}", to: "tokens.yaml")
        let path = try folder.write("{import: tokens.yaml, size: [wide, 50]}")
        let unsaved = UnsavedFiles([tokens: Array("tokens: {wide: 200}".utf8)])
        #expect(try SceneLoader.load(path, media: SystemMedia()).scene?.size == Size(100, 50))
        #expect(try SceneLoader.load(path, from: unsaved, media: SystemMedia()).scene?.size == Size(200, 50))
    }

    @Test func aSetOfOnePropertyHoldsNoOther() {
        for property in Property.allCases {
            #expect(Property.allCases.filter(PropertySet([property]).contains) == [property])
        }
    }
}
