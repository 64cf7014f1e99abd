import CFuzzer
import Glibc
import LaminaEncoders
import LaminaFuzzing
import LaminaGraphics
import LaminaSystem

// libFuzzer takes the arguments. `LAMINA_FUZZ` names the target, which works in the folder `files`.
enum Chosen {
    static let target: FuzzTarget? = Environment.value(of: "LAMINA_FUZZ").flatMap(FuzzTarget.init)
}

var count: Int32 = CommandLine.argc
var words: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? = CommandLine.unsafeArgv
let status: Int32 = LLVMFuzzerRunDriver(&count, &words) { start, count in
    guard let target = Chosen.target else { exit(2) }
    target.run(Array(UnsafeBufferPointer(start: start, count: count)), in: "files") { bytes, path in
        try? OutputFile.write(bytes, to: path)
    }
    return 0
}
exit(status)
