use halfcart::Result;
use tempfile::tempdir;

use super::desktop::{Desktop, eventually};

fn count(lines: &[String], wanted: &str) -> usize {
    lines.iter().filter(|line| *line == wanted).count()
}

#[test]
#[ignore = "needs Xvfb"]
fn a_hundred_instant_taps_and_a_hundred_short_clicks_each_arrive_once() -> Result {
    let folder = tempdir()?;
    let desktop = Desktop::echo(folder.path());
    desktop.xdotool(&format!("key --delay 0 {}", "a ".repeat(100)));
    let heard = desktop.heard();
    assert_eq!(["press A", "release A", "text a"].map(|line| count(&heard, line)), [100; 3]);

    desktop
        .xdotool(&format!("mousemove 240 80 {}", "mousedown 1 sleep 0.01 mouseup 1 sleep 0.01 ".repeat(100)));
    let heard = desktop.heard();
    assert_eq!(["press MouseLeft", "release MouseLeft", "click 1"].map(|line| count(&heard, line)), [100; 3]);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb"]
fn instant_clicks_arrive_in_order_and_in_place() -> Result {
    let folder = tempdir()?;
    let desktop = Desktop::echo(folder.path());
    let tiles = (0..100).map(|click| click * 3 % 4);
    let clicks = tiles.clone().map(|tile| format!("mousemove {} 80 mousedown 1 mouseup 1 ", 80 + 160 * tile));
    desktop.xdotool(&clicks.collect::<String>());
    let heard = desktop.heard().into_iter().filter(|line| line.starts_with("click"));
    assert_eq!(heard.collect::<Vec<_>>(), tiles.map(|tile| format!("click {tile}")).collect::<Vec<_>>());
    Ok(())
}

#[test]
#[ignore = "needs Xvfb"]
fn after_a_resize_the_picture_is_letterboxed_and_clicks_land_on_what_it_shows() -> Result {
    let folder = tempdir()?;
    let desktop = Desktop::echo(folder.path());
    for (width, height, scale, left, top) in [(1000, 360, 2.0, 180.0, 0.0), (400, 825, 1.25, 0.0, 300.0)] {
        desktop.xdotool(&format!("windowsize --sync @ {width} {height}"));
        let tiles =
            [40.0, 120.0, 200.0, 280.0].map(|x| ((left + x * scale) as u32, (top + 40.0 * scale) as u32));
        eventually(|| {
            let picture = desktop.picture();
            let color = |x, y| picture.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
            tiles.iter().all(|&(x, y)| color(x, y) == Some([255; 3]))
                && (color(0, 0), color(width / 2, height / 2)) == (Some([0; 3]), Some([0, 0, 255]))
        });
        for (index, (x, y)) in tiles.into_iter().enumerate() {
            desktop.xdotool(&format!("mousemove {x} {y} mousedown 1 sleep 0.05 mouseup 1"));
            assert_eq!(count(&desktop.heard(), &format!("click {index}")), 1);
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_does_not_flicker_and_losing_focus_releases_it() -> Result {
    let folder = tempdir()?;
    let desktop = Desktop::echo(folder.path());
    desktop.xdotool("keydown Left sleep 1.2");
    assert_eq!(desktop.heard(), ["press Left"]);
    let root = desktop.xdotool("search --maxdepth 0 --name ^$");
    desktop
        .xdotool(&format!("mousemove 1300 800 windowfocus {root} sleep 0.3 keyup Left windowfocus --sync @"));
    assert_eq!(desktop.heard(), ["release Left"]);
    Ok(())
}

#[test]
#[ignore = "needs Xvfb"]
fn a_notch_of_the_wheel_counts_one() -> Result {
    let folder = tempdir()?;
    let desktop = Desktop::echo(folder.path());
    desktop.xdotool("mousemove 9 9 click --repeat 3 4 click 5");
    let notches = desktop.heard().into_iter().map(|line| line["wheel ".len()..].parse::<f32>().unwrap());
    assert_eq!(notches.sum::<f32>(), 2.0);
    Ok(())
}
