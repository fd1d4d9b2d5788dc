from narrviz.model.wording import counted, enumerated, shortened


def test_counts_agree_with_their_noun():
    assert [counted(n, "scene") for n in (0, 1, 1200)] == ["0 scenes", "1 scene", "1,200 scenes"]


def test_shortened_text_fits_its_length_with_the_ellipsis():
    assert shortened("The mill\n at  night", 17) == "The mill at night"
    assert shortened("The mill at night", 10) == "The mill…"


def test_a_list_in_words():
    names = ["Orla", "Bram", "Finn", "Isa"]
    assert [enumerated(names[:n]) for n in range(4)] == [
        "",
        "Orla",
        "Orla and Bram",
        "Orla, Bram and Finn",
    ]
    assert enumerated(names, most=2) == "Orla, Bram and 2 more"
