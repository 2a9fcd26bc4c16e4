pragma solidity ^0.8.4;

interface RandomSource {
    function ask() external;
}

contract TenSeats {
    uint256 constant SEATS = 10;
    address public immutable manager = msg.sender;
    RandomSource public immutable source;
    address[] public seated;
    bool public locked;

    constructor(RandomSource randomSource) {
        source = randomSource;
    }

    function sit() external payable {
        require(!locked && seated.length < SEATS && msg.value == 1 ether);
        seated.push(msg.sender);
    }

    function mayDraw(address who) public view returns (bool) {
        return who == manager || seated.length <= SEATS;
    }

    function spin() external {
        require(!locked && seated.length > 0 && mayDraw(msg.sender));
        locked = true;
        source.ask();
    }

    function answer(uint256 word) external {
        require(msg.sender == address(source) && locked);
        address winner = seated[word % seated.length];
        seated = new address[](0);
        locked = false;
        payable(winner).transfer(address(this).balance);
    }
}
