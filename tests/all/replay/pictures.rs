use halfcart::prelude::*;
use tempfile::tempdir;

use crate::game::plain;
use crate::game::probe::{fails, names_in, probe, succeeds};

#[test]
fn a_missing_picture_fails_until_it_is_accepted() -> Result {
    let folder = tempdir()?;
    let message = fails(&mut probe("picture", folder.path()));
    assert!(
        message.contains("first.png: there is no stored picture") && message.contains("HALFCART_ACCEPT=1")
    );
    assert_eq!(names_in(&folder.path().join("pictures")), ["first.actual.png"]);
    succeeds(probe("picture", folder.path()).env("HALFCART_ACCEPT", "1"));
    succeeds(&mut probe("picture", folder.path()));
    assert_eq!(names_in(&folder.path().join("pictures")), ["first.png"]);
    Ok(())
}

#[test]
fn a_mismatch_says_where_and_writes_the_picture_and_the_difference() -> Result {
    if std::env::var_os("HALFCART_ACCEPT").is_some() {
        return Ok(());
    }
    let folder = tempdir()?;
    let path = |name| folder.path().join(name);
    let mut scene = plain(Color::rgb(100, 100, 100));
    save_png(scene.render(), path("a.png"))?;
    scene.add(Shape::rect(4.0, 2.0).fill(Color::rgb(100, 103, 100)).at(12.0, 21.0));

    let message = check_picture(scene.render(), path("a.png"), 2).unwrap_err().to_string();
    assert!(message.contains("8 pixels differ, by up to 3 of 255, from (10, 20) to (13, 21)"), "{message}");
    check_picture(scene.render(), path("a.actual.png"), 0)?;
    let diff = Texture::load(path("a.diff.png"))?.to_pixmap();
    assert_eq!(diff.data().as_chunks().0.iter().filter(|&&pixel| pixel == [255, 0, 255, 255]).count(), 8);

    let message = check_picture(Scene::new(5, 5).render(), path("a.png"), 255).unwrap_err().to_string();
    assert!(message.contains("is 5 × 5, and the stored one 64 × 36"), "{message}");
    check_picture(scene.render(), path("a.png"), 3)?;
    assert_eq!(names_in(folder.path()), ["a.png"]);
    Ok(())
}

#[test]
fn a_translucent_picture_matches_its_own_file() -> Result {
    let folder = tempdir()?;
    let mut scene = Scene::new(64, 36);
    scene.add(Label::new("Ag").fill(Color::rgba(201, 99, 7, 140)).at(32.0, 18.0));
    save_png(scene.render(), folder.path().join("a.png"))?;
    check_picture(scene.render(), folder.path().join("a.png"), 0)
}
