from atomgraph import Sample, Verifier

PROBLEM = "A farm has 6 coops of 14 hens. It sells 19 hens. How many hens are left?"
RIGHT = ["It has 6 * 14 = 84 hens.", "Then 84 - 19 = 65 are left.", "The answer is 65."]
WRONG = "It has 6 + 14 = 20 hens. Then 20 - 19 = 1 is left. The answer is 1."


def post(client, solutions):
    return client.post("/v1/verify/group", json={"problem": PROBLEM, "solutions": solutions})


def test_it_gives_the_library_s_reports(client):
    reply = post(client, [RIGHT, WRONG, {"solution": "6 * 14 - 19 = 65", "cut_off": True}])
    expected = Verifier().verify_group(
        PROBLEM, [RIGHT, WRONG, Sample(PROBLEM, "6 * 14 - 19 = 65", cut_off=True)]
    )
    assert reply.json()["reports"] == [report.to_dict() for report in expected]
    assert reply.json()["reports"][0]["support"]["solutions"] == 3


def test_bad_groups_are_refused(client):
    assert post(client, [WRONG] * 9).status_code == 413
    assert post(client, []).status_code == 422
    assert "solutions[1]" in post(client, [WRONG, 7]).json()["detail"]


def test_a_solution_whose_options_do_not_fit_it_is_named(client):
    for unfit in ({"solution": RIGHT, "step_scores": [1] * 9}, {"solution": WRONG, "step_scores": [1] * 9}):
        assert post(client, [WRONG, unfit]).json()["detail"].startswith("solutions[1]: step_scores has 9")
    samples = [{"problem": PROBLEM, "solution": RIGHT, "dependencies": given} for given in (None, [[7]] * 3)]
    assert (
        client.post("/v1/verify/batch", json={"samples": samples}).json()["detail"].startswith("samples[1]: ")
    )
