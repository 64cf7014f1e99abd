import LaminaGraphics
import LaminaInspection
import LaminaModel
import LaminaRuntime

/// Generates Compose code for drags, scroll views, sheets and shared elements.
struct ComposeGestures {
    let code: CodeWriter

    func write(_ gesture: LayerGesture, named name: String) {
        let type = code.identifier(name, isType: true)
        let release = ComposeCode.specification(Timing(spring: gesture.releaseSpring))
        code.line()
        code.comment(gesture.notes)
        code.block("object \(type)") {
            switch gesture.kind {
            case .drag(let bounds, let snaps, let moves):
                let ranges = Axis.allCases.map { axis in
                    let range =
                        bounds[axis].map { "\($0.lowerBound.short)f..\($0.upperBound.short)f" }
                        ?? "-Float.MAX_VALUE..Float.MAX_VALUE"
                    return "\(axis.letter) = \(gesture.axes.contains(axis) ? range : "0f..0f")"
                }
                let points = snaps.map { "Offset(\($0.x.short)f, \($0.y.short)f)" }.joined(separator: ", ")
                code.requireHelper(Self.dragHelper)
                code.comment("Remember it, and give it to Modifier.dragged.")
                code.line(
                    "fun state() = DragState(\(ranges.joined(separator: ", ")), snaps = listOf(\(points)), release = \(release), moves = \(moves))"
                )
            case .scroll(let isPaged, let deceleration):
                if deceleration == .fast, !isPaged { code.comment("Not expressed: the fast deceleration.") }
                if isPaged {
                    code.line(
                        "@Composable fun flingBehavior(state: PagerState) = PagerDefaults.flingBehavior(state, snapAnimationSpec = \(release))"
                    )
                }
                if !gesture.mappings.isEmpty { code.comment("The offset is how far it has scrolled, in dp.") }
            case .sheet(let detents):
                code.comment("Shares of its height, for DraggableAnchors.")
                code.line("val detents = listOf(\(detents.map { $0.short + "f" }.joined(separator: ", ")))")
            }
            write(gesture.mappings, in: type)
        }
    }

    func write(_ mappings: [GestureMapping], in space: String) {
        guard !mappings.isEmpty else { return }
        code.requireHelper(Self.rangesHelper)
        code.line()
        for mapping in mappings {
            let channel = mapping.channel
            let outputs = mapping.ranges.outputs.map {
                channel.isColor ? ComposeCode.color(channel.color($0)) : channel.number($0).short + "f"
            }
            let inputs = mapping.inputs.map { $0 + "f" }.joined(separator: ", ")
            let call =
                "Ranges.\(channel.isColor ? "color" : "number")(\(mapping.input), listOf(\(inputs)), listOf(\(outputs.joined(separator: ", "))))"
            // Kotlin cannot overload functions by parameter name alone, so add the input to the function's name.
            let hasTwin = mappings.contains { $0.channel.name == channel.name && $0.input != mapping.input }
            let name = code.identifier(channel.name + (hasTwin ? " by " + mapping.input : ""), space: space)
            code.line(
                "fun \(name)(\(mapping.input): Float): \(channel.isColor ? "Color" : mapping.isBoolean ? "Boolean" : "Float") = \(call)\(mapping.isBoolean ? " > 0.5f" : "")"
            )
        }
    }

    func write(_ element: HandoffModel.SharedElement) {
        code.line()
        code.comment(element.notes + ComposeCode.limitations(in: element.timing))
        code.line(
            """
            @OptIn(ExperimentalSharedTransitionApi::class)
            @Composable
            fun SharedTransitionScope.\(code.identifier(element.name, space: "shares"))(scope: AnimatedVisibilityScope, key: String = \(code.string(element.ends[0].key))): Modifier =
                Modifier.sharedBounds(rememberSharedContentState(key), scope, boundsTransform = { _, _ -> \(ComposeCode.specification(element.timing)) })
            """)
    }

    private static let rangesHelper: String = """
        /** Straight lines between the points, and level beyond them. */
        object Ranges {
            fun number(input: Float, inputs: List<Float>, outputs: List<Float>): Float {
                val next = inputs.indexOfFirst { it > input }
                if (next <= 0) return if (next == 0) outputs.first() else outputs.last()
                val share = (input - inputs[next - 1]) / (inputs[next] - inputs[next - 1])
                return outputs[next - 1] + (outputs[next] - outputs[next - 1]) * share
            }

            /** They mix premultiplied in sRGB, where Compose's own lerp takes Oklab. */
            fun color(input: Float, inputs: List<Float>, outputs: List<Color>): Color {
                val alpha = number(input, inputs, outputs.map { it.alpha })
                fun mixed(part: (Color) -> Float): Float =
                    (number(input, inputs, outputs.map { part(it) * it.alpha }) / max(alpha, 0.0001f)).coerceIn(0f, 1f)
                return Color(mixed { it.red }, mixed { it.green }, mixed { it.blue }, alpha)
            }
        }
        """

    private static let dragHelper: String = """
        /** Where a layer has been dragged to, in dp, and where it goes on release. */
        class DragState(
            val x: ClosedFloatingPointRange<Float>,
            val y: ClosedFloatingPointRange<Float>,
            val snaps: List<Offset>,
            val release: AnimationSpec<Offset>,
            val moves: Boolean
        ) {
            val offset = Animatable(Offset.Zero, Offset.VectorConverter)

            fun bounded(point: Offset) = Offset(point.x.coerceIn(x), point.y.coerceIn(y))

            suspend fun letGo(velocity: Offset) {
                val here = offset.value
                val aim = here + velocity * (if (snaps.isEmpty()) \(LayerGesture.projectionTime.free.short)f else \(LayerGesture.projectionTime.snapping.short)f)
                // Against a bound it was standing still, whatever the finger did.
                val speed = (bounded(here + velocity * 0.01f) - here) * 100f
                offset.animateTo(snaps.minByOrNull { (it - aim).getDistance() } ?: bounded(aim), release, speed)
            }
        }

        fun Modifier.dragged(state: DragState): Modifier = this
            .offset {
                val shown = if (state.moves) state.offset.value * density else Offset.Zero
                IntOffset(shown.x.roundToInt(), shown.y.roundToInt())
            }
            .pointerInput(state) {
                val tracker = VelocityTracker()
                var wanted = Offset.Zero
                coroutineScope {
                    detectDragGestures(
                        onDragStart = {
                            tracker.resetTracking()
                            wanted = state.offset.value
                        },
                        onDragEnd = {
                            val velocity = tracker.calculateVelocity()
                            launch { state.letGo(Offset(velocity.x, velocity.y)) }
                        },
                        onDragCancel = { launch { state.letGo(Offset.Zero) } }
                    ) { change, amount ->
                        wanted += amount / density
                        tracker.addPosition(change.uptimeMillis, wanted)
                        launch { state.offset.snapTo(state.bounded(wanted)) }
                    }
                }
            }
        """
}
