pragma solidity >=0.7.0 <0.9.0;

interface Beacon {
    function request() external;
}

contract HolidayDraw {
    enum Stage { Selling, Waiting, Paid }

    address public operator;
    Beacon public beacon;
    uint256 public closesAt;
    Stage public stage;
    uint256 public sold;
    mapping(uint256 => address payable) public holderOf;

    constructor(Beacon source, uint32 period) {
        operator = msg.sender;
        beacon = source;
        closesAt = block.timestamp + period;
    }

    function play() external payable {
        require(stage == Stage.Selling && block.timestamp < closesAt);
        require(msg.value == 0.1 ether);
        holderOf[sold++] = payable(msg.sender);
    }

    function startDraw() external {
        require(msg.sender == operator && stage == Stage.Selling && sold > 0);
        stage = Stage.Waiting;
        beacon.request();
    }

    function deliver(uint256 number) external {
        require(msg.sender == address(beacon) && stage == Stage.Waiting);
        stage = Stage.Paid;
        holderOf[number % sold].transfer(address(this).balance);
    }
}
