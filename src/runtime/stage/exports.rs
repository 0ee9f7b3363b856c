//! The stage's functions for JavaScript. runtime-js/geometry/exports.js describes each.

exports! {
    fn stage_load(core) -> bool {
        core.stage.load(std::mem::take(&mut core.mailbox))
    }

    fn stage_configure(core, width: f64, height: f64, fencing: bool) {
        core.stage.configure([width, height], fencing);
    }

    fn stage_has_colors(core) -> bool {
        core.stage.has_colors
    }

    fn stage_frame_end(core) {
        core.stage.end_frame();
    }

    fn stage_save(core) {
        core.stage.save();
    }

    fn stage_restore(core) {
        core.stage.restore();
    }

    fn body_create(core, body: u32, sheet: u32) {
        core.stage.create(body as usize, sheet as usize);
    }

    fn body_clone(core, body: u32, from: u32) {
        core.stage.clone_body(body as usize, from as usize);
    }

    fn body_destroy(core, body: u32) {
        core.stage.destroy(body as usize);
    }

    fn body_place(core, body: u32, x: f64, y: f64) {
        core.stage.bodies[body as usize].place([x, y]);
    }

    fn body_go(core, body: u32, x: f64, y: f64) -> bool {
        let reached = core.stage.move_body(body as usize, [x, y]);
        [core.results[0], core.results[1]] = reached;
        reached.map(f64::to_bits) != [x, y].map(f64::to_bits)
    }

    /// The runtime of release 0.1 moves with this, also when the embedded engine runs it.
    #[cfg(not(target_arch = "wasm32"))]
    fn body_move(core, body: u32, x: f64, y: f64) -> f64 {
        let [x, y] = core.stage.move_body(body as usize, [x, y]);
        core.results[0] = y;
        x
    }

    fn body_orient(core, body: u32, direction: f64, scale_x: f64, scale_y: f64) {
        core.stage.bodies[body as usize].orient(direction, [scale_x, scale_y]);
    }

    fn body_costume(core, body: u32, index: u32) {
        core.stage.set_costume(body as usize, index as usize);
    }

    fn body_drape(core, body: u32, width: f64, height: f64, center_x: f64, center_y: f64) {
        core.stage.drape(body as usize, [width, height], [center_x, center_y]);
    }

    fn body_show(core, body: u32, visible: bool) {
        core.stage.bodies[body as usize].show(visible);
    }

    fn body_effect(core, body: u32, effect: u32, value: f64) {
        core.stage.bodies[body as usize].set_effect(effect, value);
    }

    fn body_drag(core, body: u32, dragging: bool) {
        core.stage.bodies[body as usize].dragging = dragging;
    }

    fn body_limit_size(core, body: u32, percent: f64) -> f64 {
        core.stage.limit_size(body as usize, percent)
    }

    fn body_bounds(core, body: u32) {
        core.results = core.stage.bounds(body as usize).sides();
    }

    fn bubble_open(core, body: u32) {
        core.stage.layers.set_bubble(body as usize, true);
    }

    fn bubble_close(core, body: u32) {
        core.stage.layers.set_bubble(body as usize, false);
    }

    fn bubble_bounds(core, body: u32) {
        core.results = core.stage.bubble_bounds(body as usize).sides();
    }

    fn layer_front(core, body: u32) {
        core.stage.layers.shift(body as usize, f64::INFINITY);
    }

    fn layer_back(core, body: u32) {
        core.stage.layers.shift(body as usize, f64::NEG_INFINITY);
    }

    fn layer_shift(core, body: u32, count: f64) {
        core.stage.layers.shift(body as usize, count);
    }

    fn layer_count(core) -> u32 {
        core.stage.layers.bodies().len() as u32
    }

    fn layer_body(core, index: u32) -> u32 {
        core.stage.layers.bodies()[index as usize] as u32
    }

    fn touching_sheet(core, body: u32, sheet: u32) -> bool {
        core.stage.touches_sheet(body as usize, sheet as usize)
    }

    fn touching_edge(core, body: u32) -> bool {
        core.stage.touches_edge(body as usize)
    }

    fn touching_point(core, body: u32, x: f64, y: f64) -> bool {
        core.stage.touches_pointer(body as usize, [x, y])
    }

    fn pick(core, x: f64, y: f64) -> u32 {
        core.stage.pick([x, y]) as u32
    }

    fn pen_stamp(core, body: u32) {
        let _area = core.stage.prepare_stamp(body as usize);
        #[cfg(any(feature = "paint", not(target_arch = "wasm32")))]
        core.stage.stamp(body as usize, _area);
    }

    #[cfg(feature = "paint")]
    fn pen_line(core, x0: f64, y0: f64, x1: f64, y1: f64, diameter: f64, rgb: u32, alpha: f64) {
        core.stage.pen().line([x0, y0], [x1, y1], diameter, rgb, alpha);
    }

    #[cfg(feature = "paint")]
    fn pen_clear(core) {
        core.stage.pen().clear();
    }

    #[cfg(feature = "paint")]
    fn touching_color(core, body: u32, rgb: u32) -> bool {
        core.stage.touches_color(body as usize, None, rgb)
    }

    #[cfg(feature = "paint")]
    fn color_touching_color(core, body: u32, own_rgb: u32, other_rgb: u32) -> bool {
        core.stage.touches_color(body as usize, Some(own_rgb), other_rgb)
    }

    #[cfg(feature = "paint")]
    fn stage_draw(core) {
        core.mailbox = core.stage.draw();
    }
}
