import LaminaGraphics
import LaminaRuntime
import SceneTestSupport
import TestSupport

/// Returns a Lottie file of 100 by 100 points and 100 frames, at 50 a second. Apostrophes stand for quotes.
func document(_ layers: String..., more: String = "") -> String {
    "{'w':100,'h':100,'fr':50,'ip':0,'op':100,\(more)'layers':[\(layers.joined(separator: ","))]}".replacing(
        "'", with: "\"")
}

func shapes(_ items: String..., more: String = "") -> String {
    "{'ty':4,\(more)'shapes':[\(items.joined(separator: ","))]}"
}

func solid(_ color: String, side: Int = 100, more: String = "") -> String {
    "{'ty':1,\(more)'sw':\(side),'sh':\(side),'sc':'\(color)'}"
}

func square(_ side: Int, at center: String = "50,50") -> String {
    "{'ty':'rc','p':{'k':[\(center)]},'s':{'k':[\(side),\(side)]}}"
}

/// Returns a property that goes linearly from one value at frame 0 to another at frame 100.
func sweep(_ from: String, _ to: String) -> String { "{'a':1,'k':[{'t':0,'s':[\(from)]},{'t':100,'s':[\(to)]}]}" }

let blackFill: String = "{'ty':'fl','c':{'k':[0,0,0]},'o':{'k':100}}"
let blackPen: String = "{'ty':'st','c':{'k':[0,0,0]},'w':{'k':4},'lc':1}"
/// This layer is ten points wide. Its centre's x is the number of the frame.
let traveller: String = shapes(square(10, at: "0,50"), blackFill, more: "'ks':{'p':\(sweep("0,0", "100,0"))},")

extension Folder {
    func playing(_ file: String, _ keys: String = "", rest: String = "") throws -> Simulation {
        try write(file, to: "a.json")
        return try simulate(
            "size: [100, 100]\nbackground: clear\nlayers: [{lottie: a.json, \(keys)}]\n\(rest)",
            path: self["scene.yaml"])
    }
}

func drawn(_ file: String, at seconds: Double = 0) throws -> Bitmap {
    let folder = try Folder()
    let simulation = try folder.playing(file)
    simulation.wait(seconds)
    return withExtendedLifetime(folder) { simulation.picture() }
}
