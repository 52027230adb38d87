from tournaments.wording import labels


def test_a_long_list_ends_on_a_count_so_that_a_full_stop_can_follow():
    assert labels.listed(range(1, 16)).endswith("11, 12 and 3 others")


def test_the_first_few_of_a_list_count_all_the_rest():
    assert labels.listed(range(1, 14), total=200).endswith("11, 12 and 188 others")
