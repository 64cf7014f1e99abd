import CProcessor
import LaminaKernels
import LaminaKernelsAVX2
import LaminaKernelsPlain

/// Selects the build of the kernels that is used for drawing.
package enum InstructionSet: String, CaseIterable, Sendable {
    case plain, avx2

    /// The instruction sets that this processor supports, with the fastest last.
    package static var available: [InstructionSet] { lamina_has_avx2() ? [.plain, .avx2] : [.plain] }
    package static var fastest: InstructionSet { lamina_has_avx2() ? .avx2 : .plain }

    package var kernels: any KernelSet {
        self == .avx2 ? LaminaKernelsAVX2.Kernels() : LaminaKernelsPlain.Kernels()
    }
}
