//! Which HTML a sheet may hold. Scripts, handlers, frames, forms and comments are removed.

use std::borrow::Cow;
use std::sync::LazyLock;

use ammonia::Builder;

/// Beyond the sanitiser's own list of tags that only set text.
const MORE_TAGS: &str = "input section tfoot svg g path circle ellipse rect line polyline polygon \
                         text tspan";
const ATTRIBUTES: &str = "class id style align open width height viewBox d x y x1 y1 x2 y2 cx cy \
                          r rx ry points fill stroke stroke-width stroke-dasharray transform \
                          text-anchor font-size type checked ";
/// None of these can name an address.
const STYLE_PROPERTIES: &str = "text-align color background-color font-weight font-style \
                                font-size width height max-width float margin margin-top \
                                margin-bottom margin-left margin-right padding border fill stroke \
                                stroke-width list-style-type break-before break-after \
                                break-inside page-break-before page-break-after page-break-inside";

static SANITISER: LazyLock<Builder<'static>> = LazyLock::new(|| {
    let mut sanitiser = Builder::default();
    sanitiser
        .add_tags(MORE_TAGS.split_whitespace())
        .add_generic_attributes(ATTRIBUTES.split_whitespace())
        .filter_style_properties(STYLE_PROPERTIES.split_whitespace().collect())
        .set_tag_attribute_value("input", "disabled", "")
        .add_url_schemes(["data"])
        .attribute_filter(without_data_links);
    sanitiser
});

/// The HTML without whatever is not allowed, and with every element closed.
pub(super) fn sanitised(html: &str) -> String {
    SANITISER.clean(html).to_string()
}

/// Whether an element of this name is kept.
pub(super) fn is_allowed(name: &str) -> bool {
    SANITISER.clone_tags().contains(name)
}

/// An image may be a `data:` address, but a link to one could open a page with a script.
fn without_data_links<'a>(_: &str, attribute: &str, value: &'a str) -> Option<Cow<'a, str>> {
    let is_data = ammonia::Url::parse(value).is_ok_and(|address| address.scheme() == "data");
    if is_data && attribute != "src" {
        return None;
    }
    Some(value.into())
}
