//! A quiz as a zipped package of QTI 1.2, in the form that Canvas itself exports. Each pool of
//! several versions is a group, from which a student gets one.

use std::io::{self, Cursor, Write};

use num_bigint::{BigInt, BigUint, Sign};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::key::Key;
use super::model::{Question, Quiz, pool_name, question_name};
use super::xml::{Element, element};
use crate::counting::number::Random;

const QTI_NAMESPACE: &str = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2";
const PACKAGE_NAMESPACE: &str = "http://www.imsglobal.org/xsd/imscp_v1p1";
const ASSESSMENT_FILE: &str = "assessment.xml";
const RESPONSE: &str = "response1";
/// Canvas shows the feedback of this name whatever the answer.
const GENERAL_FEEDBACK: &str = "general_fb";

pub(crate) fn qti_package(quiz: &Quiz) -> io::Result<Vec<u8>> {
    let identifier = identifier_of(quiz);
    let files = [
        ("imsmanifest.xml", manifest(&identifier)),
        (ASSESSMENT_FILE, assessment(quiz, &identifier)),
    ];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, root) in files {
        archive.start_file(name, SimpleFileOptions::DEFAULT)?;
        archive.write_all(&root.document()?)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// A digest of the questions. Canvas may overwrite an earlier import that has the same identifier,
/// so different quizzes must not share one.
fn identifier_of(quiz: &Quiz) -> String {
    let mut contents = quiz.title.clone();
    for question in quiz.pools.iter().flatten() {
        contents += &question.text;
    }
    let seed = BigInt::from_bytes_le(Sign::Plus, contents.as_bytes());
    let digest = Random::seeded(&seed).below(&BigUint::from(u64::MAX));
    format!("ways_{digest:016x}")
}

fn manifest(identifier: &str) -> Element {
    let resource = element("resource")
        .attribute("identifier", identifier)
        .attribute("type", "imsqti_xmlv1p2")
        .attribute("href", ASSESSMENT_FILE)
        .child(element("file").attribute("href", ASSESSMENT_FILE));
    let metadata = element("metadata")
        .child(element("schema").text("IMS Content"))
        .child(element("schemaversion").text("1.1.3"));
    element("manifest")
        .attribute("xmlns", PACKAGE_NAMESPACE)
        .attribute("identifier", &format!("{identifier}_manifest"))
        .child(metadata)
        .child(element("organizations"))
        .child(element("resources").child(resource))
}

fn assessment(quiz: &Quiz, identifier: &str) -> Element {
    let pools = quiz.pools.iter().enumerate();
    let section = element("section")
        .attribute("ident", "root_section")
        .children(pools.map(|(place, pool)| item_or_group(identifier, place, pool)));
    let assessment = element("assessment")
        .attribute("ident", identifier)
        .attribute("title", &quiz.title)
        .child(section);
    element("questestinterop")
        .attribute("xmlns", QTI_NAMESPACE)
        .child(assessment)
}

fn item_or_group(quiz_identifier: &str, place: usize, pool: &[Question]) -> Element {
    let identifier = format!("{quiz_identifier}_{place}");
    let version_item = |version: usize| {
        let name = question_name(place, version, pool);
        item(&format!("{identifier}_{version}"), &name, &pool[version])
    };
    if pool.len() == 1 {
        return version_item(0);
    }
    let selection = element("selection")
        .child(element("selection_number").text("1"))
        .child(element("selection_extension").child(element("points_per_item").text("1")));
    element("section")
        .attribute("ident", &identifier)
        .attribute("title", &pool_name(place))
        .child(element("selection_ordering").child(selection))
        .children((0..pool.len()).map(version_item))
}

fn item(identifier: &str, name: &str, question: &Question) -> Element {
    let kind = match question.key {
        Key::Integer(_) => "numerical_question",
        Key::Text(_) => "short_answer_question",
        Key::Essay => "essay_question",
    };
    let metadata = element("qtimetadata")
        .child(field("question_type", kind))
        .child(field("points_possible", "1"));
    let presentation = element("presentation")
        .child(material(&question.text))
        .child(answer_box(&question.key));
    let feedback = element("itemfeedback")
        .attribute("ident", GENERAL_FEEDBACK)
        .child(element("flow_mat").child(material(&question.feedback)));
    element("item")
        .attribute("ident", identifier)
        .attribute("title", name)
        .child(element("itemmetadata").child(metadata))
        .child(presentation)
        .child(marking(&question.key))
        .child(feedback)
}

fn field(label: &str, entry: &str) -> Element {
    element("qtimetadatafield")
        .child(element("fieldlabel").text(label))
        .child(element("fieldentry").text(entry))
}

fn material(html: &str) -> Element {
    let text = element("mattext").attribute("texttype", "text/html");
    element("material").child(text.text(&format!("<div>{html}</div>")))
}

fn answer_box(key: &Key) -> Element {
    let kind = match key {
        Key::Integer(_) => "Decimal",
        Key::Text(_) | Key::Essay => "String",
    };
    let blank = element("render_fib")
        .attribute("fibtype", kind)
        .child(element("response_label").attribute("ident", "answer1"));
    element("response_str")
        .attribute("ident", RESPONSE)
        .attribute("rcardinality", "Single")
        .child(blank)
}

/// Shows the feedback in any case, and then gives full marks to a right answer.
fn marking(key: &Key) -> Element {
    let score = element("decvar")
        .attribute("varname", "SCORE")
        .attribute("vartype", "Decimal")
        .attribute("minvalue", "0")
        .attribute("maxvalue", "100");
    let show_feedback = element("displayfeedback")
        .attribute("feedbacktype", "Response")
        .attribute("linkrefid", GENERAL_FEEDBACK);
    let always = element("respcondition")
        .attribute("continue", "Yes")
        .child(element("conditionvar").child(element("other")))
        .child(show_feedback);
    element("resprocessing")
        .child(element("outcomes").child(score))
        .child(always)
        .children(tests_of(key).into_iter().map(full_marks_if))
}

/// An answer is right if it passes any one of these.
fn tests_of(key: &Key) -> Vec<Element> {
    let test = |name, value: &str| element(name).attribute("respident", RESPONSE).text(value);
    match key {
        Key::Integer(value) => {
            // Canvas reads the margin of error from the two bounds.
            let bounds = element("and").children([test("vargte", value), test("varlte", value)]);
            vec![element("or").children([test("varequal", value), bounds])]
        }
        Key::Text(spellings) => spellings
            .iter()
            .map(|text| test("varequal", text))
            .collect(),
        Key::Essay => Vec::new(),
    }
}

fn full_marks_if(test: Element) -> Element {
    let full_marks = element("setvar")
        .attribute("action", "Set")
        .attribute("varname", "SCORE")
        .text("100");
    element("respcondition")
        .attribute("continue", "No")
        .child(element("conditionvar").child(test))
        .child(full_marks)
}
