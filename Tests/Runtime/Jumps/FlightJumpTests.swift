import Testing

@Test(arguments: ["scale", "stretch", "keep"], ["blur: 1", "blur: 1, clip: true"])
func aFlightDoesNotCutOffABlur(content: String, keys: String) throws {
    let text = """
        size: [120, 160]
        screens:
          first:
            layers: [{frame: [20, 20, 40, 50], fill: navy, \(keys), shared: {key: k, content: \(content), fade: through}}]
          second: {layers: [{frame: [50, 90, 60, 30], fill: red, clip: true, shared: k}]}
        scripts: {run: [{wait: 0.1s}, {push: second, transition: fade}, {wait: 1s}, pop, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}

@Test func aFlightFromTheEdgeOfATurnedClipDoesNotJump() throws {
    let text = """
        size: [120, 160]
        screens:
          first:
            layers: [{frame: [30, 50, 55, 55], rotate: 20, clip: true, layers: [{frame: [0, 0, 50, 36], fill: navy, shared: k}]}]
          second: {layers: [{frame: [50, 90, 60, 30], fill: red, shared: k}]}
        scripts: {run: [{wait: 0.1s}, {push: second, transition: fade}, {wait: 1s}, pop, {wait: 1s}]}
        """
    #expect(try jumps(in: text) == [])
}
