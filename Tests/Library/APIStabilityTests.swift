import Lamina
import Testing

/// This test names all that was `public` in 0.1.0, with its type, so it builds only while a client of that release
/// would.
@Test func theFirstReleasesAPIIsStillThere() throws {
    func name(of input: Prototype.Input) -> String {
        switch input {
        case .down(let x, let y), .move(let x, let y), .up(let x, let y): "\(x + y)"
        case .key(let key): key
        }
    }
    let make: (String, String?, String?, Double?, Bool) throws(LaminaError) -> Prototype = Prototype.init(
        path:text:script:scale:isDark:)
    let prototype = try make(
        "scene.yaml", "{size: [4, 2], screens: {home: {layers: [{id: a, on: {tap: []}}]}}}", nil, nil, false)
    let seek: (Double) throws(LaminaError) -> Void = prototype.seek(to:)
    let send: (Prototype.Input) throws(LaminaError) -> Void = prototype.send(_:)
    let tap: (String) throws(LaminaError) -> Void = prototype.tap(_:)
    let number: (String, String) -> Double? = prototype.number(_:of:)
    let gif: (Double, Double, Double) throws(LaminaError) -> [UInt8] = prototype.gif(from:to:framesPerSecond:)
    let frame: Frame = try prototype.frame()
    try send(.move(x: 1, y: 1))
    try tap("a")
    try seek(1)
    #expect(name(of: .key("a")) == "a")
    #expect(prototype.time as Double == 1)
    #expect(prototype.stack as [String] == ["home"])
    #expect(number("width", "a") == 4)
    #expect([frame.width, frame.height, frame.rgba.count] as [Int] == [4, 2, 32])
    #expect(try frame.png().starts(with: [0x89] + "PNG".utf8))
    #expect(try gif(0, 1, 10).starts(with: "GIF89a".utf8))
    #expect(#expect(throws: LaminaError.self) { try Prototype(text: "a: b") }?.description.isEmpty == false)
}

/// This test does the same for what 0.2.0 added.
@Test func theSecondReleasesAPIIsStillThere() throws {
    let prototype = try Prototype(text: "{state: {name: ''}, layers: [{id: field, input: name, x: count(name)}]}")
    let type: (String) throws(LaminaError) -> Void = prototype.type(_:)
    #expect(throws: LaminaError.self) { try type("Ada") }
    try prototype.tap("field")
    try type("Ada")
    #expect(prototype.number("x", of: "field") == 3)
}
