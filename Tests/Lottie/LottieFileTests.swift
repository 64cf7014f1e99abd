import Foundation
import TestSupport
import Testing

/// These tests run the real program with a gigabyte of address space and a few seconds.
struct LottieFileTests {
    private let folder: Folder

    init() throws { folder = try Folder() }

    private func render(_ name: String) throws -> ProgramResult {
        try folder.write("{size: [100, 100], layers: [{lottie: \(name)}]}")
        return try folder.shell(
            "\(isSanitized ? "" : "ulimit -v 1048576 -t 20;") lamina render scene.yaml -o out.png; exit $?")
    }

    private func middle() throws -> String {
        try folder.python(
            "from PIL import Image; print(Image.open('out.png').convert('RGB').getpixel((50, 50)), end='')")
    }

    private static func picture(at path: String) -> String {
        document(
            "{'ty':2,'nm':'Photo','refId':'i'}", more: "'assets':[{'id':'i','w':100,'h':100,'u':'','p':'\(path)'}],")
    }

    private static func precompositions(_ count: Int, holding: (Int) -> [Int]) -> String {
        let assets = (0..<count).map { index in
            "{'id':'\(index)','layers':[\(holding(index).map { "{'ty':0,'refId':'\($0)'}" }.joined(separator: ","))]}"
        }
        return document("{'ty':0,'refId':'0'}", more: "'assets':[\(assets.joined(separator: ","))],")
    }

    private static let repeater: String = "{'ty':'rp','c':{'k':1000}}"
    private static let refusals: [(file: String, words: String)] = [
        (String(document(traveller).dropLast(9)), "is damaged at line 1"), ("", "is empty"),
        ("[1]", "is not a Lottie animation"),
        ("PK and no more", "is a damaged archive"),
        (precompositions(2) { [1 - $0] }, "cycle of precompositions: '0' holds '1' holds '0'"),
        (precompositions(60) { $0 < 59 ? [$0 + 1, $0 + 1] : [] }, "1,000,000 parts"),
        (precompositions(500) { $0 < 499 ? [$0 + 1] : [] }, "nested more than 100 deep"),
        (document(shapes(square(5), blackFill, repeater, repeater)), "1,000,000 parts"),
        (document("{'ty':3,'ind':1,'parent':2}", "{'ty':3,'ind':2,'parent':1}"), "cycle of parents"),
        (document("{'ty':3,'ind':1,'tt':1,'tp':2}", "{'ty':3,'ind':2,'tt':1,'tp':1}"), "cycle of mattes"),
    ]

    @Test func aStickerInGzipPlays() throws {
        try folder.write(document(solid("#ff0000", more: "'nm':'Half \\ud83d',")), to: "a.json")
        try folder.shell("gzip <a.json >a.TGS")
        #expect(try render("a.TGS").errors.isEmpty)
        #expect(try middle() == "(255, 0, 0)")
    }

    @Test(arguments: [
        ("'type':'Color','value':[0,0,1]", "(0, 0, 255)"),
        ("'type':'Color','keyframes':[{'frame':-10,'value':[0,1,0]},{'frame':40,'value':[0,1,1]}]", "(0, 255, 51)"),
        ("'type':'Color','value':[0,0,1],'animations':['other']", "(255, 0, 0)"),
    ])
    func anArchiveStartsInItsTheme(rule: String, color: String) throws {
        try folder.write(document(shapes(square(100), "{'ty':'fl','c':{'sid':'ink','k':[1,0,0]}}")), to: "a.json")
        try folder.python(
            """
            import json, zipfile
            with zipfile.ZipFile('a.lottie', 'w') as archive:
                archive.write('a.json', 'a/one.json')
                archive.writestr('manifest.json', json.dumps({'animations': [{'id': 'one', 'initialTheme': 'night'}]}))
                archive.writestr('t/night.json', json.dumps({'rules': [{'id': 'ink', \(rule)}]}))
            """)
        #expect(try render("a.lottie").errors.isEmpty)
        #expect(try middle() == color)
    }

    @Test(arguments: refusals.indices)
    func aBadFileIsRefusedAtItsLine(index: Int) throws {
        try folder.write(Self.refusals[index].file, to: "a.json")
        let result = try render("a.json")
        #expect(result.status == 1)
        #expect(result.errors.hasPrefix("scene.yaml:1:"))
        #expect(result.errors.contains(Self.refusals[index].words), "\(result.errors)")
    }

    @Test func anArchivePlaysTheAnimationThatItsManifestNamesUnlessItIsTooLarge() throws {
        try folder.write(Self.picture(at: "dot.png"), to: "b.json")
        try folder.python(
            """
            import zipfile; from PIL import Image
            Image.new('RGB', (4, 4), (10, 20, 30)).save('source.png')
            with zipfile.ZipFile('a.lottie', 'w', zipfile.ZIP_DEFLATED) as z:
                z.writestr('manifest.json', '{"animations": [{"id": "b"}]}'); z.writestr('a/a.json', '{}')
                z.write('b.json', 'a/b.json'); z.write('source.png', 'i/dot.png')
            with zipfile.ZipFile('large.lottie', 'w', zipfile.ZIP_DEFLATED, compresslevel=1) as z: z.writestr('a/a.json', b' ' * (65 << 20))
            """)
        #expect(try render("a.lottie").status == 0)
        #expect(try middle() == "(10, 20, 30)")
        #expect(try render("large.lottie").errors.contains("unpacks to more than the limit of 64 MB"))
    }

    @Test(arguments: [
        ("in.png", ""), ("../out-of.png", "lies outside"), ("link.png", "lies outside"),
        ("https://pictures.example/in.png", "is on the network"),
    ])
    func imagesComeOnlyFromItsOwnFolder(path: String, warning: String) throws {
        try folder.write(Self.picture(at: path), to: "art/a.json")
        try folder.python(
            """
            import os; from PIL import Image
            for name in 'art/in.png', 'out-of.png': Image.new('RGB', (4, 4), (10, 20, 30)).save(name)
            os.symlink('../out-of.png', 'art/link.png')
            """)
        let result = try render("art/a.json")
        #expect(
            warning.isEmpty ? !result.errors.contains("warning") : result.errors.contains(warning), "\(result.errors)")
        #expect(try middle() == (warning.isEmpty ? "(10, 20, 30)" : "(255, 255, 255)"))
    }
}
