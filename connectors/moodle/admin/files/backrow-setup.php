<?php
// Prepares a Moodle site for Backrow, and prints the token. Run it with --help.

const HELP = <<<'TEXT'
Prepares this Moodle for Backrow, and prints the token. Run it as the web server's user:

  php backrow-setup.php --moodle=/var/www/moodle --all-courses

It turns on web services and REST, and makes an account that nobody can log in as, its two roles,
its service and its token. Run it again to add courses: it keeps what is there.

  --moodle=FOLDER     The folder that holds Moodle's config.php.
  --all-courses       Enrol the account in every course that is visible and has not ended.
  --courses=12,40     Or: in the courses with these ids.
  --categories=3,7    Or: with no enrolment, read every course in the categories with these ids,
                      new courses too. People can then write to it only with site-wide messaging.
  --roles=tutor,ta    Teachers' roles that are not based on Teacher or Non-editing teacher.
  --username=NAME     The account's username. The default is backrow.
  --new-token         Replace the token. The old one stops working.

TEXT;
const SERVICE = 'backrow';
// `backrow moodle-setup` fills this in with the role presets and the service's functions.
const PLAN = <<<'JSON'
@PLAN@
JSON;

if (PHP_SAPI !== 'cli') {
    exit(1);
}
$moodlefolder = preg_filter('/^--moodle=/', '', $argv);
$moodleconfig = end($moodlefolder) . '/config.php';
if (in_array('--help', $argv)) {
    exit(HELP);
}
if (!$moodlefolder || !is_readable($moodleconfig)) {
    fwrite(STDERR, "Give --moodle=FOLDER, with a config.php that this user can read.\n\n" . HELP);
    exit(1);
}

define('CLI_SCRIPT', true);
require($moodleconfig);
require_once("$CFG->libdir/clilib.php");
require_once("$CFG->dirroot/user/lib.php");
require_once("$CFG->dirroot/webservice/lib.php");

/** Reads the flags, and stops unless they say which courses to read. */
function backrow_options(): array {
    [$options, $unknown] = cli_get_params([
        'moodle' => '', 'all-courses' => false, 'categories' => '', 'courses' => '',
        'roles' => '', 'username' => 'backrow', 'new-token' => false,
    ]);
    if ($unknown) {
        cli_error('Unknown: ' . implode(' ', $unknown) . '. Write each value as --flag=VALUE. See --help.');
    }
    foreach (['categories', 'courses', 'roles', 'username'] as $flag) {
        if (!is_string($options[$flag])) {
            cli_error("Write --$flag=VALUE. See --help.");
        }
    }
    if (!array_filter([$options['all-courses'], $options['categories'], $options['courses'], $options['new-token']])) {
        cli_error('Say what Backrow may read: --all-courses, --courses=IDS or --categories=IDS.');
    }
    return $options;
}

/** Finds the records that a flag lists, by their ids, and stops at one that does not exist. */
function backrow_records(string $table, string $field, string $listed, string $noun): array {
    global $DB;
    $records = [];
    foreach (preg_split('/[\s,]+/', $listed, -1, PREG_SPLIT_NO_EMPTY) as $value) {
        $record = ($field !== 'id' || ctype_digit($value)) ? $DB->get_record($table, [$field => $value]) : null;
        if (!$record || ($table === 'course' && $record->id == SITEID)) {
            cli_error("No $noun has the $field \"$value\". Nothing was changed.");
        }
        $records[$record->id] = $record;
    }
    return $records;
}

/** Finds Backrow's account, and never takes over one that a person can log in to. */
function backrow_existing_account(string $username): ?stdClass {
    if ($username === '' || $username !== core_user::clean_field($username, 'username')) {
        cli_error('Give a --username in lower-case letters and digits.');
    }
    $account = core_user::get_user_by_username($username);
    if ($account && $account->auth !== 'webservice') {
        cli_error("Someone can log in as \"$username\". Choose another --username or, if that account is Backrow's, "
            . 'set its authentication method to "Web services authentication". Nothing was changed.');
    }
    return $account ?: null;
}

/** Makes an account that has no password, gets no e-mail and is asked to accept no site policy. */
function backrow_new_account(string $username): stdClass {
    global $CFG;
    return core_user::get_user(user_create_user([
        'username' => $username, 'auth' => 'webservice', 'password' => AUTH_PASSWORD_NOT_CACHED,
        'firstname' => 'Backrow', 'lastname' => '(bot)', 'email' => "$username@backrow.invalid",
        'emailstop' => 1, 'confirmed' => 1, 'mnethostid' => $CFG->mnet_localhost_id,
    ], false));
}

/** Makes a role from its preset, or gives it back the preset's permissions. Returns its id. */
function backrow_role(string $xml): int {
    global $DB;
    $preset = core_role_preset::parse_preset($xml);
    $id = $DB->get_field('role', 'id', ['shortname' => $preset['shortname']])
        ?: create_role($preset['name'], $preset['shortname'], $preset['description']);
    set_role_contextlevels($id, $preset['contextlevels']);
    foreach ($preset['permissions'] as $capability => $permission) {
        assign_capability($capability, $permission, $id, SYSCONTEXTID, true);
    }
    return $id;
}

/** Makes the service, for this account alone, and adds any function that it lacks. */
function backrow_service(array $functions, stdClass $account): stdClass {
    $services = new webservice();
    if (!$services->get_external_service_by_shortname(SERVICE)) {
        $services->add_external_service((object) [
            'name' => 'Backrow (set up by script)', 'shortname' => SERVICE, 'enabled' => 1,
            'restrictedusers' => 1, 'downloadfiles' => 0, 'uploadfiles' => 0,
        ]);
    }
    $service = $services->get_external_service_by_shortname(SERVICE, MUST_EXIST);
    foreach ($functions as $function) {
        if (!$services->service_function_exists($function, $service->id)) {
            $services->add_external_function_to_service($function, $service->id);
        }
    }
    if (!$services->get_ws_authorised_user($service->id, $account->id)) {
        $services->add_ws_authorised_user((object) ['externalserviceid' => $service->id, 'userid' => $account->id]);
    }
    return $service;
}

/** Makes a token that does not expire. Returns null if the account keeps the one that it has. */
function backrow_token(stdClass $service, stdClass $account, bool $replace): ?string {
    global $DB;
    $own = ['externalserviceid' => $service->id, 'userid' => $account->id];
    if (!$replace && $DB->record_exists('external_tokens', $own)) {
        return null;
    }
    $DB->delete_records('external_tokens', $own);
    $site = context_system::instance();
    return core_external\util::generate_token(EXTERNAL_TOKEN_PERMANENT, $service, $account->id, $site, 0, '', 'Backrow');
}

/** Enrols the account in a course, in each of the roles. Returns false if the course takes nobody. */
function backrow_enrol(stdClass $course, stdClass $account, array $roles): bool {
    foreach ($roles as $role) {
        if (!enrol_try_internal_enrol($course->id, $account->id, $role->id)) {
            return false;
        }
    }
    return true;
}

/** Says what to do next. The token alone goes to standard output. */
function backrow_report(?string $token, array $trusted): void {
    global $CFG;
    if (empty($CFG->messaging)) {
        cli_problem('Messaging is off on this site, so digests can go to Slack only. See Advanced features.');
    } else if ($trusted && empty($CFG->messagingallusers)) {
        cli_problem('Where it is not enrolled, teachers cannot reply to it and students cannot opt out, until you tick '
            . '"Allow site-wide messaging" under Site administration > General > Messaging.');
    }
    cli_problem('Moodle will list "Missing capabilities" for the account. Do not add them: Backrow needs none.');
    $flag = $trusted ? ' --trusted-roles ' . implode(',', $trusted) : '';
    cli_problem("\nOn Backrow's server, run:\n\n  backrow init --moodle-url $CFG->wwwroot$flag\n");
    if ($trusted) {
        cli_problem('If it has a config already, put this under [moodle]: trusted_roles = ' . json_encode($trusted) . "\n");
    }
    if ($token) {
        cli_problem('Give it this token. Copy it now, as it is shown once:');
        cli_writeln($token);
    } else {
        cli_problem('The account keeps its token. If that is lost, run this again with --new-token.');
    }
}

function backrow_set_up(): void {
    global $DB;
    $options = backrow_options();
    $plan = json_decode(PLAN);
    $courses = backrow_records('course', 'id', $options['courses'], 'course');
    $categories = backrow_records('course_categories', 'id', $options['categories'], 'category');
    if ($options['all-courses']) {
        $current = 'id <> :site AND visible = 1 AND (enddate = 0 OR enddate > :now)';
        $courses += $DB->get_records_select('course', $current, ['site' => SITEID, 'now' => time()]);
    }
    // With every teacher's role, the account is refused whatever is prohibited to one of them.
    $roles = get_archetype_roles('editingteacher') + get_archetype_roles('teacher')
        + backrow_records('role', 'shortname', $options['roles'], 'role');
    $account = backrow_existing_account($options['username']);

    core\session\manager::set_user(get_admin());
    $transaction = $DB->start_delegated_transaction();
    $account ??= backrow_new_account($options['username']);
    $enrolled = array_filter($courses, fn($course) => backrow_enrol($course, $account, $roles));
    role_assign(backrow_role($plan->system_role), $account->id, SYSCONTEXTID);
    foreach ($categories ? [backrow_role($plan->category_role), ...array_keys($roles)] : [] as $roleid) {
        foreach ($categories as $category) {
            role_assign($roleid, $account->id, context_coursecat::instance($category->id));
        }
    }
    $service = backrow_service([...$plan->functions, ...($categories ? $plan->category_functions : [])], $account);
    $token = backrow_token($service, $account, (bool) $options['new-token']);
    $transaction->allow_commit();
    set_config('enablewebservices', 1);
    core\plugininfo\webservice::enable_plugin('rest', 1);

    $names = array_column($roles, 'shortname');
    cli_problem("Backrow's account is {$options['username']}, with the id $account->id.");
    foreach ([...array_column($categories, 'name'), ...array_column($enrolled, 'shortname')] as $place) {
        cli_problem("It reads $place, as " . implode(' and ', $names) . '.');
    }
    foreach (array_diff_key($courses, $enrolled) as $course) {
        cli_problem("It does NOT read $course->shortname. Enable manual enrolments there, and run this again.");
    }
    backrow_report($token, $categories ? $names : []);
}

backrow_set_up();
