from precedent_cli.capture.scan import linters


def test_a_message_is_read_with_its_escapes():
    message = r"It\'s too \"big\":\n\u00e9 \ud83d\udce6 \ud83d C:\\new"
    text = f"rules: {{'no-restricted-imports': [2, {{name: 'moment', message: '{message}'}}]}}"

    (ban,) = linters.read("eslint.config.js", text)

    assert ban.message == 'It\'s too "big":\né 📦 ? C:\\new'
